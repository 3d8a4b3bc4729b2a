#include "driver/toolchain.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "driver/process.h"
#include "driver/source.h"

namespace ascref::driver {
namespace {

namespace fs = std::filesystem;

// Folders are found from the program's own, so that an installation can be moved.
std::string installed(const fs::path& folder) {
  if (folder.is_absolute()) return folder;
  const fs::path from_programs = folder.lexically_relative(ASCREF_BINDIR);
  return (fs::read_symlink("/proc/self/exe").parent_path() / from_programs).lexically_normal();
}

std::string choose_compiler(const CommandLine& line) {
  if (!line.compiler.empty()) return line.compiler;
  const char* chosen = std::getenv("ASCREF_CC");
  return chosen != nullptr && *chosen != '\0' ? chosen : "cc";
}

enum class Hooks { kNone, kThread, kAddress };

// The hooks borrow ThreadSanitizer's instrumentation, which no other sanitizer can share a program
// with. Under AddressSanitizer they stand in front of its checks instead.
Hooks choose_hooks(const CommandLine& line) {
  if (!line.checks_plain_accesses) return Hooks::kNone;
  if (line.has_sanitizer("address")) return Hooks::kAddress;
  for (const char* other : {"thread", "memory", "leak", "hwaddress"}) {
    if (line.has_sanitizer(other)) return Hooks::kNone;
  }
  return Hooks::kThread;
}

}  // namespace

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Toolchain::Toolchain(const CommandLine& line)
    : line_(line),
      compiler_(choose_compiler(line)),
      is_clang_(run_for_output({compiler_, "--version"}).find("clang") != std::string::npos),
      include_folder_(installed(ASCREF_INCLUDEDIR)),
      library_folder_(installed(ASCREF_LIBDIR)) {}

Words Toolchain::unchanged() const {
  return Words{compiler_} + line_.options + (is_clang_ ? line_.clang_only : Words{});
}

// One command line may have sources of both languages, and a standard for only one of them.
Words Toolchain::for_language(Language language) const {
  const bool is_cpp = language != Language::kC;
  Words words = unchanged();
  const auto is_for_the_other = [&](const std::string& word) {
    return starts_with(word, "-std=") && (word.find("++") != std::string::npos) != is_cpp;
  };
  words.erase(std::remove_if(words.begin(), words.end(), is_for_the_other), words.end());
  if (is_cpp && !has_prefix(words, "-std=")) words.emplace_back("-std=gnu++17");
  if (is_clang_) words.emplace_back("-Qunused-arguments");
  return words;
}

Words Toolchain::preprocess(Language language) const {
  const std::string vendor = include_folder_ + "/ascref/vendor";
  const Words search = {"-I", include_folder_, "-isystem", vendor};
  if (language == Language::kOther) return unchanged() + search;
  Words ours = {compiler_, "-D__ASCREF_CC__"};
  // Under --enable-simt, every kernel is a function of threads.
  for (const std::string_view qualifier : kQualifiers) {
    ours.push_back("-D" + std::string(qualifier) + "=" + std::string(qualifier) +
                   (line_.is_simt && qualifier == "__global__" ? " __simt_vf__" : ""));
  }
  if (!line_.architecture.empty()) ours.push_back("-D__NPU_ARCH__=" + line_.architecture);
  if (!line_.defaults.empty()) ours.push_back("-DASCREF_CC_DEFAULTS=\"" + line_.defaults + "\"");
  if (line_.is_simt) ours = ours + Words{"-DASCREF_CC_SIMT", "-D__aicore__=__simt_callee__"};
  // The fortified memcpy is a built-in function, which the hooks would not see.
  if (choose_hooks(line_) != Hooks::kNone)
    ours = ours + Words{"-DASCREF_CC_HOOKS", "-U_FORTIFY_SOURCE"};
  if (choose_hooks(line_) == Hooks::kAddress) ours.emplace_back("-DASCREF_CC_ADDRESS_HOOKS");
  ours = ours + Words{"-include", vendor + "/ascref_detail/driver/prelude.h"};
  if (language == Language::kAsc)
    ours = ours + Words{"-include", vendor + "/ascref_detail/common/language.h"};
  if (language == Language::kAsc && line_.is_simt)
    ours = ours + Words{"-include", vendor + "/ascref_detail/simt/built_in.h"};

  Words theirs = for_language(language);
  theirs.erase(theirs.begin());
  return ours + theirs + search + Words{"-x", language == Language::kC ? "c" : "c++"};
}

Words Toolchain::instrumentation() const {
  const Hooks hooks = choose_hooks(line_);
  if (hooks == Hooks::kNone) return {};
  Words words = {"-fno-lto", "-fno-builtin-memcpy", "-fno-builtin-memmove", "-fno-builtin-memset"};
  if (hooks == Hooks::kThread) words.emplace_back("-fsanitize=thread");
  if (!is_clang_) {
    return words + (hooks == Hooks::kThread
                        ? Words{"--param=tsan-instrument-func-entry-exit=0",
                                "--param=tsan-distinguish-volatile=1", "-Wno-tsan"}
                        : Words{"--param=asan-instrumentation-with-call-threshold=0"});
  }
  // clang instruments last, and passes over what it has made into vectors.
  words = words + Words{"-fno-vectorize", "-fno-slp-vectorize", "-fdebug-default-version=4"};
  return words +
         (hooks == Hooks::kThread
              ? Words{"-mllvm", "-tsan-instrument-func-entry-exit=0", "-mllvm",
                      "-tsan-instrument-read-before-write", "-mllvm", "-tsan-distinguish-volatile"}
              : Words{"-mllvm", "-asan-instrumentation-with-call-threshold=0", "-mllvm",
                      "-asan-opt-same-temp=0"});
}

Words Toolchain::compile(Language language) const {
  // These warnings rely on seeing comments or macros, which are gone by now.
  const Words quiet =
      Words{"-Wno-tautological-compare", "-Wno-unused-value", "-Wno-misleading-indentation"} +
      (is_clang_
           ? Words{"-Wno-unknown-warning-option", "-Wno-gnu-line-marker",
                   "-Wno-parentheses-equality", "-Wno-self-assign", "-Wno-constant-logical-operand"}
           : Words{"-Wimplicit-fallthrough=0"});
  Words words = for_language(language) + quiet + instrumentation();
  // Call stacks and plain accesses are named by the line tables, and a tail call leaves no frame.
  words.emplace_back("-fno-optimize-sibling-calls");
  if (!has_prefix(words, "-g")) words.emplace_back("-g1");
  return words + Words{"-x", language == Language::kC ? "cpp-output" : "c++-cpp-output"};
}

Words Toolchain::link(const Words& objects) const {
  Words words = line_.options;
  for (size_t i = objects.size(); i-- != 0;) {
    const Input& input = line_.inputs[i];
    const Words file = input.language == Language::kOther && !input.forced.empty()
                           ? Words{"-x", input.forced, objects[i], "-x", "none"}
                           : Words{objects[i]};
    words.insert(words.begin() + static_cast<std::ptrdiff_t>(input.position), file.begin(),
                 file.end());
  }
  const Words driver =
      is_clang_ ? Words{compiler_, "--driver-mode=g++", "-Qunused-arguments"} + line_.clang_only
                : Words{compiler_};
  // The vendor's libraries come first, in case the real ones are on the search path too.
  words = driver + Words{"-L", library_folder_ + "/ascref"} + words;
  if (std::count(words.begin(), words.end(), "-r") != 0) return words;
  // -Wl would split the folder's name at a comma.
  words = words + Words{"-L",       library_folder_, "-lascref_cc", "-lascref",     "-pthread",
                        "-Xlinker", "-rpath",        "-Xlinker",    library_folder_};
  return is_clang_ ? words : words + Words{"-lstdc++", "-lm"};
}

}  // namespace ascref::driver
