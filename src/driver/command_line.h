// What a command line asks for, with the vendor's options taken out of it.
#pragma once

#include <string>
#include <vector>

namespace ascref::driver {

using Words = std::vector<std::string>;

// The last step that runs.
enum class Goal { kDependencies, kPreprocess, kCheck, kAssembly, kObject, kArchive, kProgram };

enum class Language { kOther, kC, kCpp, kAsc };

struct Input {
  std::string path;
  Language language;
  bool is_preprocessed;
  std::string forced;  // what -x said of it, if anything
  size_t position;     // how many options come before it
};

struct CommandLine {
  Goal goal = Goal::kProgram;
  std::vector<Input> inputs;
  std::string output;
  Words options;       // for every step; a compiler ignores those that another step needs
  Words clang_only;    // such as -mllvm
  Words dependencies;  // -MD and its relatives

  std::string compiler;
  std::string architecture;  // the value of __NPU_ARCH__, if one was chosen
  std::string defaults;      // what ASCREF_OPTIONS starts from
  bool is_simt = false;
  bool checks_plain_accesses = true;
  bool wants_help = false;

  bool may_be_shared() const;  // whether its code can go into a shared library
  bool has_sanitizer(const std::string& name) const;
};

bool starts_with(const std::string& word, const std::string& prefix);
bool has_prefix(const Words& words, const std::string& prefix);

// Reads response files too. Throws std::runtime_error for what makes no sense.
CommandLine parse_command_line(const Words& words);

// The words of a response file, quoted as gcc and clang expect.
Words split_response(const std::string& text);

}  // namespace ascref::driver
