#include "driver/command_line.h"

#include <strings.h>

#include <algorithm>
#include <cctype>
#include <deque>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace ascref::driver {
namespace {

struct Architecture {
  const char* number;
  const char* chip;
  const char* core;  // as --cce-aicore-arch names it
  const char* soc;   // how the names of --npu-soc begin
};

constexpr Architecture kArchitectures[] = {
    {"2002", "310p", "dav-m200", "Ascend310P"}, {"2201", "a2", "dav-c220", "Ascend910B"},
    {"2201", "a2", "dav-c220", "Ascend910_93"}, {"3510", "950", "dav-c310", "Ascend950"},
    {"3003", "kirin", "dav-l300", "KirinX90"},  {"3113", "kirin", "dav-l311", "Kirin9030"},
};

// On dav-3510 two options each give a kernel a part of UB that is otherwise kept from it.
constexpr const char* kHasReservedUb = "3510";
constexpr int kUnreservedUb = 248 * 1024;
constexpr int kReservedForCalls = 2 * 1024;
constexpr int kReservedForStack = 6 * 1024;

// Lists of words, each between blanks.
constexpr const char* kTakeAValue =
    " -o -x -I -D -U -L -l -B -T -u -z -e -include -imacros -isystem -idirafter -iquote -iprefix"
    " -iwithprefix -iwithprefixbefore -isysroot --sysroot -target --param -MF -MT -MQ -MJ -mllvm"
    " -Xlinker -Xassembler -Xpreprocessor -Xclang -dumpdir -dumpbase -dumpbase-ext -aux-info"
    " --serialize-diagnostics --npu-arch --npu-soc --run-mode ";
// These steer the vendor's code generator or choose its simulator.
constexpr const char* kMeanNothingHere =
    " --run-mode --sanitizer --aicore-only -Xaicore-start -Xaicore-end -Xhost-start -Xhost-end"
    " -forward-options-to-host-compiler ";
constexpr const char* kCppSuffixes = " .cc .cp .cxx .cpp .CPP .c++ .C .ii ";

bool is_among(const std::string& word, const std::string& list) {
  return word.find(' ') == std::string::npos && list.find(" " + word + " ") != std::string::npos;
}

[[noreturn]] void refuse(const std::string& message) { throw std::runtime_error(message); }

const Architecture& find_architecture(const std::string& option, const std::string& value) {
  for (const Architecture& known : kArchitectures) {
    const std::string soc = known.soc;
    if (option == "--npu-arch"  ? value == std::string("dav-") + known.number
        : option == "--npu-soc" ? strncasecmp(value.c_str(), soc.c_str(), soc.size()) == 0
                                : starts_with(value, known.core))
      return known;
  }
  refuse(option + "=" + value +
         " is no chip that ascref has; it has dav-2002, dav-2201, dav-3003, dav-3113 and dav-3510");
}

Words expand_responses(const Words& given) {
  constexpr int kMostFiles = 2000;  // as in gcc; a file may name itself
  std::deque<std::string> pending(given.begin(), given.end());
  Words words;
  for (int files = 0; !pending.empty();) {
    const std::string word = std::move(pending.front());
    pending.pop_front();
    std::ifstream file;
    if (starts_with(word, "@")) file.open(word.substr(1));
    if (!file.is_open()) {
      words.push_back(word);
      continue;
    }
    if (++files > kMostFiles) refuse("more than 2000 response files, the last being " + word);
    std::ostringstream text;
    text << file.rdbuf();
    const Words inner = split_response(text.str());
    pending.insert(pending.begin(), inner.begin(), inner.end());
  }
  return words;
}

class Parser {
 public:
  CommandLine run(const Words& words) {
    for (size_t i = 0; i < words.size(); ++i) {
      const std::string& word = words[i];
      if (word == "-" || !starts_with(word, "-")) {
        add_input(word);
      } else if (is_among(word, kTakeAValue)) {
        if (++i == words.size()) refuse(word + " needs a value");
        add_option(word, words[i], {word, words[i]});
      } else if (starts_with(word, "-o") || starts_with(word, "-x")) {
        add_option(word.substr(0, 2), word.substr(2), {word});
      } else {
        const size_t equals = std::min(word.find('='), word.size());
        add_option(word.substr(0, equals), word.substr(std::min(equals + 1, word.size())), {word});
      }
    }
    finish();
    return line_;
  }

 private:
  void add_input(const std::string& path) {
    const std::string suffix = path.substr(std::min(path.rfind('.'), path.size()));
    Input input{path, Language::kOther, suffix == ".i" || suffix == ".ii", forced_,
                line_.options.size()};
    if (!forced_.empty()) {
      input.is_preprocessed = is_among(forced_, " cpp-output c++-cpp-output ");
      if (is_among(forced_, " c cpp-output ")) input.language = Language::kC;
      if (is_among(forced_, " c++ c++-cpp-output ")) input.language = Language::kCpp;
      if (is_among(forced_, " asc cce ")) input.language = Language::kAsc;
    } else if (is_among(suffix, " .c .i ")) {
      input.language = Language::kC;
    } else if (is_among(suffix, kCppSuffixes) || is_among(suffix, " .asc .cce ")) {
      input.language = Language::kCpp;
    }
    if (input.language == Language::kCpp && is_among(suffix, " .asc .cce "))
      input.language = Language::kAsc;
    line_.inputs.push_back(input);
  }

  void stop_at(Goal goal) { line_.goal = std::min(line_.goal, goal); }

  bool add_goal(const std::string& name) {
    if (is_among(name, " -c -dc ")) {
      stop_at(Goal::kObject);
    } else if (is_among(name, " -lib --cce-build-static-lib ")) {
      stop_at(Goal::kArchive);
    } else if (name == "-S") {
      stop_at(Goal::kAssembly);
    } else if (name == "-fsyntax-only") {
      stop_at(Goal::kCheck);
    } else if (name == "-E") {
      stop_at(Goal::kPreprocess);
    } else {
      return false;
    }
    return true;
  }

  bool add_vendor_option(const std::string& name, const std::string& value) {
    if (name == "--npu-arch") {
      by_architecture_ = &find_architecture(name, value);
    } else if (is_among(name, " --npu-soc --cce-aicore-arch ")) {
      by_other_name_ = {name, value};
    } else if (name == "--cce-auto-sync") {
      auto_sync_ = value.empty() ? "on" : value;
      if (!is_among(auto_sync_, " on off ")) refuse(name + " is on or off, and not " + value);
    } else if (name == "--cce-disable-asc-reserved-ubuf") {
      freed_by_calls_ = kReservedForCalls;
    } else if (name == "--cce-disable-vf-stack-reserved-ubuf") {
      freed_by_stack_ = kReservedForStack;
    } else if (name == "--enable-simt") {
      line_.is_simt = true;
    } else if (name == "--asc-aicore-lang") {
      all_are_asc_ = true;
    } else {
      return starts_with(name, "--cce-") || is_among(name, kMeanNothingHere) ||
             (name == "-mllvm" && starts_with(value, "-cce-"));
    }
    return true;
  }

  void add_option(const std::string& name, const std::string& value, const Words& spelling) {
    const auto keep_in = [&](Words& list) {
      list.insert(list.end(), spelling.begin(), spelling.end());
    };
    if (add_goal(name) || add_vendor_option(name, value)) return;
    if (name == "-o") {
      line_.output = value;
    } else if (name == "-x") {
      forced_ = value == "none" ? "" : value;
    } else if (name == "--ascref-compiler") {
      line_.compiler = value;
    } else if (name == "--ascref-no-plain-checks") {
      line_.checks_plain_accesses = false;
    } else if (is_among(name, " --help -help ") && value.empty()) {
      line_.wants_help = true;
    } else if (is_among(name, " -mllvm --gcc-toolchain ")) {
      keep_in(line_.clang_only);
    } else if (starts_with(name, "-M")) {
      if (is_among(name, " -M -MM ")) stop_at(Goal::kDependencies);
      keep_in(line_.dependencies);
    } else {
      keep_in(line_.options);
    }
  }

  void finish() {
    for (Input& input : line_.inputs) {
      if (all_are_asc_ && input.language != Language::kOther) input.language = Language::kAsc;
    }
    const Architecture* chosen = by_architecture_;
    if (chosen == nullptr && !by_other_name_.first.empty())
      chosen = &find_architecture(by_other_name_.first, by_other_name_.second);
    if (chosen != nullptr) {
      line_.architecture = chosen->number;
      line_.defaults = std::string("chip=") + chosen->chip;
    }
    if (const int freed = freed_by_calls_ + freed_by_stack_;
        freed != 0 && line_.architecture == kHasReservedUb)
      line_.defaults += ",ub_bytes=" + std::to_string(kUnreservedUb + freed);
    if (!auto_sync_.empty())
      line_.defaults += (line_.defaults.empty() ? "auto_sync=" : ",auto_sync=") + auto_sync_;
    if (line_.goal <= Goal::kObject && line_.goal != Goal::kCheck && !line_.output.empty() &&
        line_.inputs.size() > 1)
      refuse("-o names one file, and with -c, -S or -E each input makes its own");
    if (line_.goal == Goal::kArchive && line_.output.empty()) refuse("-lib needs -o");
  }

  CommandLine line_;
  std::string forced_;
  std::string auto_sync_;
  const Architecture* by_architecture_ = nullptr;
  std::pair<std::string, std::string> by_other_name_;
  int freed_by_calls_ = 0;
  int freed_by_stack_ = 0;
  bool all_are_asc_ = false;
};

}  // namespace

bool starts_with(const std::string& word, const std::string& prefix) {
  return word.compare(0, prefix.size(), prefix) == 0;
}

bool has_prefix(const Words& words, const std::string& prefix) {
  return std::any_of(words.begin(), words.end(),
                     [&](const std::string& word) { return starts_with(word, prefix); });
}

bool CommandLine::may_be_shared() const {
  return std::any_of(options.begin(), options.end(), [](const std::string& option) {
    return is_among(option, " -shared -fPIC -fpic ");
  });
}

bool CommandLine::has_sanitizer(const std::string& name) const {
  bool is_on = false;
  for (const std::string& option : options) {
    const bool adds = starts_with(option, "-fsanitize=");
    if (!adds && !starts_with(option, "-fno-sanitize=")) continue;
    std::string list = " " + option.substr(option.find('=') + 1) + " ";
    std::replace(list.begin(), list.end(), ',', ' ');
    if (is_among(name, list) || is_among("all", list)) is_on = adds;
  }
  return is_on;
}

Words split_response(const std::string& text) {
  Words words;
  bool in_word = false;
  char quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote == 0 && std::isspace(static_cast<unsigned char>(c)) != 0) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (c == '\\' && i + 1 < text.size()) {
      words.back() += text[++i];
    } else if (quote != 0 ? c == quote : c == '"' || c == '\'') {
      quote = quote != 0 ? '\0' : c;
    } else {
      words.back() += c;
    }
  }
  return words;
}

CommandLine parse_command_line(const Words& words) { return Parser().run(expand_responses(words)); }

}  // namespace ascref::driver
