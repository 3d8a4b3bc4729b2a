// A SIMT function checks its launch bound. In a source whose lanes work together, each function of
// a thread also keeps its place, so that lanes which have gone different ways can meet again:
//
//     { Frame f; f.at(1); a(); f.at(2); { Frame g; while (b) { Lap l(g); g.at(3); c(); } } }
#include <algorithm>

#include "driver/rewrite.h"

namespace ascref::driver {
namespace {

struct Function {
  Index begin;  // of its declaration
  Index name;
  Index body;  // kNone if it has none here
  bool is_entry;
};

Index find_body(const Source& source, Index at) {
  bool in_initialisers = false;
  for (; !source.is_any(at, {"", ";", "}", ")"}); at = source.after(at)) {
    in_initialisers |= source[at] == ":";
    const bool initialises = in_initialisers && !source.is_any(at - 1, {")", "}", "..."});
    if (source[at] == "{" && !initialises) return source.partner(at) != kNone ? at : kNone;
  }
  return kNone;
}

Function function_at(const Source& source, Index mark) {
  return {declaration_begin(source, mark), kernel_name(source, mark), find_body(source, mark),
          source[mark] == "__simt_vf__"};
}

Index find_in_head(const Source& source, const Function& function, std::string_view word) {
  for (Index at = function.begin; !source.is_any(at, {"", ";", "{"}); at = source.after(at)) {
    if (source[at] == word) return at;
  }
  return kNone;
}

// A bound that only another declaration gives may depend on names that the definition lacks.
void check_bound(Source& source, const Function& function, const std::vector<Function>& all) {
  const auto has_bound = [&](const Function& other) {
    return other.body == kNone && source[other.name] == source[function.name] &&
           find_in_head(source, other, "__launch_bounds__") != kNone;
  };
  std::string bound = "1024";
  if (const Index mark = find_in_head(source, function, "__launch_bounds__"); mark != kNone) {
    if (source[mark + 1] != "(") source.fail(mark, "__launch_bounds__ needs a number of threads");
    bound = source.spell(mark + 1, source.after(mark + 1));
  } else if (std::any_of(all.begin(), all.end(), has_bound)) {
    return;
  }
  source.insert_after(function.body, " if (!ascref_cc_is_within_bound(static_cast<long>(" + bound +
                                         "), " + kHere + ")) return;");
}

bool has_teamwork(const Source& source, const Function& function) {
  for (Index at = function.body; at < source.partner(function.body); ++at) {
    for (const std::string_view start :
         {"asc_all", "asc_any", "asc_ballot", "asc_activemask", "asc_shfl", "asc_reduce_",
          "asc_threadfence", "WarpA", "WarpBallot", "WarpShfl", "WarpReduce", "ThreadFence",
          "volatile"}) {
      if (source[at].substr(0, start.size()) == start) return true;
    }
  }
  return false;
}

// Text goes after the token before a statement, so that a pragma stays next to its loop.
// NOLINTBEGIN(misc-no-recursion): statements nest, and their depth is limited
class Tracker {
 public:
  explicit Tracker(Source& source) : source_(source) {}

  void track_function(Index body) {
    const std::string frame = name_at("frame", body);
    source_.insert_after(body, " ::ascref_detail::Frame " + frame + ";");
    track_block(body, frame);
  }

 private:
  static std::string name_at(const char* kind, Index at) {
    return "ascref_" + (kind + ("_" + std::to_string(at)));
  }

  // Each of these returns the position after what it has tracked.
  Index track_block(Index brace, const std::string& frame) {
    const Index end = source_.partner(brace);
    for (Index at = brace + 1; at < end;) at = std::max(at + 1, track_statement(at, frame));
    return std::max(brace, end) + 1;
  }

  Index track_in_braces(Index at, const std::string& frame, const std::string& first = "") {
    source_.insert_after(at - 1, " {" + first);
    const Index end = track_statement(at, frame);
    source_.insert_after(end - 1, " }");
    return end;
  }

  Index track_statement(Index at, const std::string& frame) {
    if (depth_ == kDeepest) source_.fail(at, "these statements nest too deeply");
    ++depth_;
    const Index end = track_unlabelled(skip_labels(at), frame);
    --depth_;
    return end;
  }

  Index track_unlabelled(Index at, const std::string& frame) {
    Index word = at;
    while (source_[word] == "[" && source_[word + 1] == "[") word = source_.after(word);
    if (source_[word] == "{") return track_block(word, frame);
    if (source_.is_any(word, {";", "}", ""})) return word + (source_[word] == ";" ? 1 : 0);
    source_.insert_after(at - 1, " " + frame + ".at(" + std::to_string(at) + ");");
    if (source_.is_any(word, {"for", "while", "do"})) return track_loop(at, word);
    if (source_[word] == "switch") return track_in_braces(source_.after(word + 1), frame);
    if (source_[word] != "if") return skip_to(word, ";");
    const Index condition = word + (source_[word + 1] == "constexpr" ? 2 : 1);
    const Index end = track_in_braces(source_.after(condition), frame);
    return source_[end] == "else" ? track_in_braces(end + 1, frame) : end;
  }

  // The end of a loop that has no branch and no call, or kNone. Its lanes cannot get out of step,
  // and left alone, it is optimised as it would be for a device.
  Index end_of_straight_loop(Index word) const {
    const Index body = source_.after(word + 1);
    const Index end = source_[body] == "{" ? source_.after(body) : skip_to(body, ";");
    for (Index at = word + 2; at < end; ++at) {
      const bool calls = source_[at] == "(" &&
                         (source_.is_name(at - 1) || source_.is_any(at - 1, {">", ")", "]"}));
      const bool is_or = source_[at] == "|" && source_[at + 1] == "|";
      if (calls || is_or || source_.is_any(at, {"?", "&&", "do", "goto"})) return kNone;
    }
    return end;
  }

  Index track_loop(Index at, Index word) {
    const std::string frame = name_at("frame", word);
    const bool is_do = source_[word] == "do";
    if (const Index end = is_do ? kNone : end_of_straight_loop(word); end != kNone) return end;
    source_.insert_after(at - 1, " { ::ascref_detail::Frame " + frame + ";");
    Index end =
        track_in_braces(is_do ? word + 1 : source_.after(word + 1), frame,
                        " const ::ascref_detail::Lap " + name_at("lap", word) + "(" + frame + ");");
    if (is_do) end = skip_to(end, ";");
    source_.insert_after(end - 1, " }");
    return end;
  }

  Index skip_labels(Index at) const {
    while (source_[at] == "case" || (source_.is_name(at) && source_[at + 1] == ":"))
      at = skip_to(at, ":");
    return at;
  }

  Index skip_to(Index at, std::string_view last) const {
    while (!source_.is_any(at, {last, "}", ""})) at = source_.after(at);
    return source_[at] == last ? at + 1 : at;
  }

  static constexpr int kDeepest = 1000;

  Source& source_;
  int depth_ = 0;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

void rewrite_threads(Source& source) {
  if (!source.is_cpp()) return;
  std::vector<Function> functions;
  for (const Index mark : source.marks()) {
    if (!source.is_any(mark, {"__simt_vf__", "__simt_callee__"})) continue;
    const Function found = function_at(source, mark);
    if (functions.empty() || functions.back().begin != found.begin) functions.push_back(found);
    functions.back().is_entry |= found.is_entry;
  }
  bool needs_places = false;
  for (const Function& function : functions) {
    if (function.body == kNone) continue;
    if (function.is_entry) check_bound(source, function, functions);
    needs_places = needs_places || has_teamwork(source, function);
  }
  for (const Function& function : functions) {
    if (needs_places && function.body != kNone &&
        find_in_head(source, function, "constexpr") == kNone)
      Tracker(source).track_function(function.body);
  }
}

}  // namespace ascref::driver
