// A variable that is declared `__ubuf__` comes to stand for bytes of the simulated UB.
//
//     __ubuf__ float a[8], *p;
//
// is split at its commas. The compiler still works out each type, and checks each initialiser:
//
//     typedef float Base;
//     typedef Base A[8]; A& a = *(A*)ascref_cc_enter_array(...);
//     Base *p;
//
// C has no references, so there `a` is a pointer to the array, and each use becomes `a[0]`.
#include <algorithm>

#include "driver/rewrite.h"

namespace ascref::driver {
namespace {

// A subscript needs a complete type, so a dynamic array is given more elements than any UB has.
constexpr const char* kAnyLength = "1 << 24";

enum class Scope { kFile, kBlock, kOther };

struct Declarator {
  Index begin;
  Index end;  // its `,` or `;`
  bool is_in_ub;
};

struct Declaration {
  Index begin = kNone;
  std::vector<Index> attributes;  // where each begins
  Index storage = kNone;          // `static` or `extern`
  Index constant = kNone;         // `constexpr`
  std::vector<Declarator> declarators;
};

bool is_attribute(const Source& source, Index at) {
  return (source[at] == "[" && source[at + 1] == "[") ||
         (source.is_any(at, {"__attribute__", "__attribute", "alignas", "_Alignas"}) &&
          source[at + 1] == "(");
}

Index attribute_end(const Source& source, Index at) {
  return source.after(source[at] == "[" ? at : at + 1);
}

Scope scope_of(const Source& source, Index at) {
  const Index brace = source.enclosing(at);
  if (brace == kNone || source[brace - 2] == "extern") return Scope::kFile;
  if (source[brace] != "{") return Scope::kOther;
  for (Index head = brace - 1; !source.is_any(head, {"", ";", "{", "}", "("});
       head = source.before(head)) {
    if (source.is_cpp() && source[head] == "namespace") return Scope::kFile;
    if (source.is_any(head, {"struct", "union"}) || (source.is_cpp() && source[head] == "class"))
      return Scope::kOther;
    if (source[head] == ")" && !takes_arguments(source, source.before(head))) break;
  }
  return Scope::kBlock;
}

// The start of the statement, if only specifiers come before the qualifier.
Index find_begin(const Source& source, Index at) {
  while (!source.is_any(at - 1, {"", ";", "{", "}", ":"})) {
    const Index group = source.partner(at - 1);
    const Index angle = source[at - 1] == ">" ? source.angle_partner(at - 1) : kNone;
    if (group != kNone && group < at && is_attribute(source, group)) {
      at = group;
    } else if (group != kNone && group < at && takes_arguments(source, group - 1)) {
      at = group - 1;
    } else if (angle != kNone) {
      at = angle;
    } else if (source.is_name(at - 1) || source[at - 1] == "::") {
      --at;
    } else {
      return kNone;
    }
  }
  return at;
}

// Notes the specifiers, and returns the start of the first declarator or kNone.
Index read_specifiers(const Source& source, Declaration& declaration) {
  Index last_name = kNone;
  for (Index at = declaration.begin;;) {
    if (source.is_any(at, {"typedef", "using", "template", "return", "auto", "__auto_type", "else",
                           "do", "operator", "thread_local", "_Thread_local", "__thread"}) &&
        source[at - 1] != "::")
      return kNone;
    if (source.is_any(at, {"static", "extern"})) declaration.storage = at;
    if (source[at] == "constexpr") declaration.constant = at;
    const bool defines_type = source[at] == "{" && (source.is_any(at - 1, {"struct", "union"}) ||
                                                    source.is_any(at - 2, {"struct", "union"}));
    if (is_attribute(source, at)) {
      declaration.attributes.push_back(at);
      at = attribute_end(source, at);
    } else if (takes_arguments(source, at)) {
      at = source.after(at + 1);
    } else if (source[at] == "<" && source.angle_partner(at) != kNone) {
      at = source.angle_partner(at) + 1;
    } else if (source.is_name(at) || source[at] == "::" || defines_type) {
      last_name = at;
      at = source.after(at);
    } else if (source.is_any(at, {"*", "&", "&&"}) ||
               (source[at] == "(" && source.is_any(at + 1, {"*", "&"}))) {
      return at;
    } else {
      return source.is_any(at, {"[", "=", "{", ",", ";"}) ? last_name : kNone;
    }
  }
}

// Nothing, unless this is a declaration that puts some variable in UB.
std::optional<Declaration> parse_declaration(const Source& source, Index ubuf) {
  Declaration declaration;
  declaration.begin = find_begin(source, ubuf);
  if (declaration.begin == kNone) return std::nullopt;
  const Index first = read_specifiers(source, declaration);
  if (first <= ubuf) return std::nullopt;
  for (Index at = declaration.begin; at < ubuf; ++at) {
    if (source[at] == "__ubuf__") return std::nullopt;  // an earlier mark has done the work
  }
  auto& attributes = declaration.attributes;
  while (!attributes.empty() && attributes.back() > first) attributes.pop_back();

  bool has_work = false;
  for (Index begin = first; source[begin - 1] != ";";) {
    const Index end = source.item_end(begin);
    if (!source.is_any(end, {",", ";"})) return std::nullopt;
    const bool is_in_ub = source.is_name(begin) && source[begin + 1] != "(";
    // Whatever has a size and is `extern` is defined at file scope, where it stays host memory.
    if (source[declaration.storage] == "extern" && !(is_in_ub && source[begin + 2] == "]"))
      return std::nullopt;
    declaration.declarators.push_back({begin, end, is_in_ub});
    has_work |= is_in_ub;
    begin = end + 1;
  }
  return has_work ? std::optional(declaration) : std::nullopt;
}

bool has_initialiser(const Source& source, const Declarator& declarator) {
  for (Index at = declarator.begin; at < declarator.end; at = source.after(at)) {
    if (source.is_any(at, {"=", "{"})) return true;
  }
  return false;
}

bool was_declared_before(const Source& source, Index name) {
  return std::any_of(source.marks().begin(), source.marks().end(), [&](Index mark) {
    if (mark >= name || source[mark] != "__ubuf__" ||
        source.enclosing(mark) != source.enclosing(name))
      return false;
    const auto earlier = parse_declaration(source, mark);
    return earlier && std::any_of(earlier->declarators.begin(), earlier->declarators.end(),
                                  [&](const Declarator& other) {
                                    return other.begin < name &&
                                           source[other.begin] == source[name];
                                  });
  });
}

class Rewriter {
 public:
  Rewriter(Source& source, const Declaration& declaration, Scope scope)
      : source_(source),
        declaration_(declaration),
        scope_(scope),
        base_("ascref_base_" + std::to_string(declaration.begin)) {}

  void run() {
    const std::string holder = name_the_base_type();
    std::string pending = " " + base_ + "; " + holder;
    for (const Declarator& declarator : declaration_.declarators) {
      const bool is_type = declarator.is_in_ub && !has_initialiser(source_, declarator);
      source_.insert_before(declarator.begin,
                            pending + (is_type ? "typedef " : storage()) + base_ + " ");
      source_.replace(declarator.end,
                      ";" + (declarator.is_in_ub ? place(declarator, is_type) : ""));
      pending = " ";
    }
  }

 private:
  bool has_storage(std::string_view word) const { return source_[declaration_.storage] == word; }

  std::string storage() const {
    return std::string(has_storage("static") ? "static " : "") +
           (declaration_.constant != kNone ? "constexpr " : "");
  }

  // A typedef can have no alignment, so the attributes move to a member of a struct.
  std::string name_the_base_type() {
    std::string attributes;
    for (const Index at : declaration_.attributes) {
      const Index end = attribute_end(source_, at);
      if (source_[at] != "[") attributes += source_.spell(at, end) + " ";
      source_.erase(at, end);
    }
    for (const Index at : {declaration_.storage, declaration_.constant}) {
      if (at != kNone) source_.erase(at, at + 1);
    }
    source_.insert_before(declaration_.begin, "typedef ");
    return "struct " + base_ + "_aligned { " + attributes + "char byte; }; ";
  }

  // Takes the name from the declarator, and returns the declarations that give it back.
  std::string place(const Declarator& declarator, bool is_type) {
    const std::string name(source_[declarator.begin]);
    const std::string stem = "ascref_" + name + "_" + std::to_string(declarator.begin);
    const std::string type = stem + "_type";
    const std::string site = "\"" + name + "\", " + kHere + ")";
    source_.replace(declarator.begin, is_type ? type : stem + "_value");

    if (has_storage("extern")) {
      source_.insert_after(declarator.begin + 1, kAnyLength);
      if (was_declared_before(source_, declarator.begin))
        return " typedef " + type + " " + type + ";";
      const std::string address = "ascref_cc_dynamic_array(" + site;
      if (scope_ == Scope::kBlock) return bind(declarator, type, address);
      for (const Index use : find_uses(source_, declarator.begin, declarator.end, source_.size()))
        source_.insert_after(use, "()[0]");
      return " __attribute__((__unused__)) static " + type + "* " + name + "(void) { return (" +
             type + "*)" + address + "; }";
    }

    std::string text = " static void* " + stem + "_key;";
    std::string value = source_.is_cpp() ? "::ascref_detail::default_value<" + type + ">()" : "0";
    std::string alignment = "__alignof__(" + type + ")";
    if (!is_type) {
      text += " typedef __typeof__(" + stem + "_value) " + type + ";";
      value = "&" + stem + "_value";
      alignment = "__alignof__(" + stem + "_value)";
    }
    text += " void* const " + stem +
            (has_storage("static") ? " = ascref_cc_static_array(&"
                                   : " __attribute__((__cleanup__(ascref_cc_leave_array))) ="
                                     " ascref_cc_enter_array(&") +
            stem + "_key, sizeof(" + type + "), " + alignment + " | __alignof__(struct " + base_ +
            "_aligned), " + value + ", " + site + ";";
    for (const Index use : uses_of(declarator)) check_subscript(use);
    return text + bind(declarator, type, stem);
  }

  std::vector<Index> uses_of(const Declarator& declarator) const {
    return find_uses(source_, declarator.begin, declarator.end,
                     source_.partner(source_.enclosing(declarator.begin)));
  }

  // `&a[i]` is only an address, and is judged where it is used.
  void check_subscript(Index use) {
    const Index closing = source_[use + 1] == "[" ? source_.partner(use + 1) : kNone;
    if (closing == kNone || source_.is_any(use + 2, {"]", "{"}) || source_[use - 1] == "::") return;
    Index before = use - 1;
    while (source_[before] == "(") --before;
    if (source_[before] == "&") return;
    const std::string name(source_[use]);
    source_.insert_after(use + 1, source_.is_cpp()
                                      ? " ::ascref_detail::subscript(" + name + ", ("
                                      : "ascref_cc_index(" + name + ", sizeof *" + name +
                                            " / sizeof **" + name + ", (long)(");
    source_.insert_before(closing, std::string("), ") + kHere + ", __builtin_FUNCTION())");
  }

  std::string bind(const Declarator& declarator, const std::string& type,
                   const std::string& address) {
    const std::string name =
        std::string(source_[declarator.begin]) + " __attribute__((__unused__))";
    if (source_.is_cpp())
      return " " + type + "& " + name + " = *static_cast<" + type + "*>(" + address + ");";
    for (const Index use : uses_of(declarator)) source_.insert_after(use, "[0]");
    return " " + type + "* const " + name + " = (" + type + "*)" + address + ";";
  }

  Source& source_;
  const Declaration& declaration_;
  const Scope scope_;
  const std::string base_;
};

}  // namespace

void rewrite_declaration(Source& source, Index ubuf) {
  const Scope scope = scope_of(source, ubuf);
  if (scope == Scope::kOther) return;
  const std::optional<Declaration> declaration = parse_declaration(source, ubuf);
  if (declaration && (scope == Scope::kBlock || source[declaration->storage] == "extern"))
    Rewriter(source, *declaration, scope).run();
}

}  // namespace ascref::driver
