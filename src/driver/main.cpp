// ascref-cc: preprocesses each source, rewrites it, compiles the result, and links with ascref.
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

#include "driver/process.h"
#include "driver/rewrite.h"
#include "driver/toolchain.h"

namespace ascref::driver {
namespace {

namespace fs = std::filesystem;

constexpr const char* kUsage = R"(usage: ascref-cc [OPTION]... FILE...
Builds C, C++ and .asc sources into a program whose Ascend kernels run, checked, on this CPU.

  --npu-arch=dav-NNNN        the architecture macros, and the program's default chip
  --npu-soc=NAME             the same by a product's name, such as Ascend910B1
  --cce-auto-sync[=on|off]   the program's default for the option auto_sync
  -x asc, -dc, -lib          as for the vendor's compiler
  --ascref-compiler=PROGRAM  the gcc or clang to run; otherwise $ASCREF_CC, or cc
  --ascref-no-plain-checks   do not check a kernel's own loads and stores

The vendor's other options are accepted. All the rest go to the compiler.
)";

class TemporaryFolder {
 public:
  TemporaryFolder() : path_(fs::temp_directory_path() / "ascref-cc-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr)
      throw std::system_error(errno, std::generic_category(), "cannot create " + path_);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  fs::path path() const { return path_; }

 private:
  std::string path_;
};

std::string named_after(const Input& input, const char* suffix) {
  return fs::path(input.path).filename().replace_extension(suffix);
}

std::string read_file(const std::string& path) {
  std::ifstream file(path == "-" ? "/dev/stdin" : path);
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot read " + path);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

class Build {
 public:
  explicit Build(const CommandLine& line) : line_(line), tools_(line) {}

  void run_all() const {
    if (line_.inputs.empty()) return run(tools_.unchanged());
    for (const Input& input : line_.inputs) {
      std::error_code ignored;
      if (fs::is_regular_file(input.path, ignored) &&
          fs::equivalent(input.path, line_.output, ignored))
        throw std::runtime_error("the output would overwrite the input " + input.path);
    }
    if (line_.goal >= Goal::kArchive) return compile_and_combine();
    for (const Input& input : line_.inputs) stop_early(input);
  }

 private:
  Words output() const { return line_.output.empty() ? Words{} : Words{"-o", line_.output}; }

  const char* goal_option() const {
    if (line_.goal <= Goal::kPreprocess) return "-E";
    if (line_.goal == Goal::kCheck) return "-fsyntax-only";
    return line_.goal == Goal::kAssembly ? "-S" : "-c";
  }

  // The preprocessor is not told of the output, so it is given the names that would follow from it.
  Words dependency_options(const Input& input) const {
    Words words = line_.dependencies;
    if (!has_prefix(words, "-MD") && !has_prefix(words, "-MMD")) return words;
    const std::string target = line_.output.empty() ? named_after(input, ".o") : line_.output;
    if (!has_prefix(words, "-MF"))
      words = words + Words{"-MF", fs::path(target).replace_extension(".d")};
    if (!has_prefix(words, "-MT") && !has_prefix(words, "-MQ"))
      words = words + Words{"-MQ", target};
    return words;
  }

  std::string translate(const Input& input) const {
    const std::string text =
        input.is_preprocessed ? read_file(input.path)
                              : run_for_output(tools_.preprocess(input.language) +
                                               dependency_options(input) + Words{"-E", input.path});
    return rewrite(text, input.language != Language::kC, line_.may_be_shared());
  }

  void compile(const Input& input, const std::string& path) const {
    const Words target = line_.goal == Goal::kCheck ? Words{} : Words{"-o", path};
    run_with_input(tools_.compile(input.language) + Words{goal_option(), "-"} + target,
                   translate(input));
  }

  void write_translation(const Input& input) const {
    const std::string text = translate(input);
    std::ofstream file;
    const bool to_file = !line_.output.empty() && line_.output != "-";
    if (to_file) file.open(line_.output);
    if (!((to_file ? file : std::cout) << text << std::flush))
      throw std::system_error(errno, std::generic_category(),
                              "cannot write " + (to_file ? line_.output : "the output"));
  }

  void stop_early(const Input& input) const {
    if (input.language == Language::kOther) {
      const Words language = input.forced.empty() ? Words{} : Words{"-x", input.forced};
      run(tools_.preprocess(Language::kOther) + line_.dependencies + language +
          Words{goal_option(), input.path} + output());
    } else if (line_.goal == Goal::kDependencies) {
      run(tools_.preprocess(input.language) + line_.dependencies + Words{input.path} + output());
    } else if (line_.goal == Goal::kPreprocess) {
      write_translation(input);
    } else {
      const char* suffix = line_.goal == Goal::kAssembly ? ".s" : ".o";
      compile(input, line_.output.empty() ? named_after(input, suffix) : line_.output);
    }
  }

  void compile_and_combine() const {
    const TemporaryFolder folder;
    Words objects;
    for (const Input& input : line_.inputs) {
      objects.push_back(input.path);
      if (input.language == Language::kOther) continue;
      objects.back() =
          folder.path() / (std::to_string(objects.size()) + "-" + named_after(input, ".o"));
      compile(input, objects.back());
    }
    if (line_.goal == Goal::kProgram) return run(tools_.link(objects) + output());
    // ar would add to an archive that is already there.
    const std::string archive = folder.path() / "archive.a";
    run(Words{"ar", "qcs", archive} + objects);
    fs::copy_file(archive, line_.output, fs::copy_options::overwrite_existing);
  }

  const CommandLine& line_;
  const Toolchain tools_;
};

}  // namespace
}  // namespace ascref::driver

int main(int count, char** arguments) {
  using namespace ascref::driver;
  try {
    const CommandLine line = parse_command_line(Words(arguments + 1, arguments + count));
    if (line.wants_help) {
      std::cout << kUsage;
      return 0;
    }
    forward_signals();
    Build(line).run_all();
    return 0;
  } catch (const Failure& failure) {
    return failure.status;
  } catch (const SourceError& error) {
    std::cerr << error.what() << '\n';
  } catch (const std::exception& error) {
    std::cerr << "ascref-cc: error: " << error.what() << '\n';
  }
  return 1;
}
