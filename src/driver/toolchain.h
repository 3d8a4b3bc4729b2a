// The commands that ascref-cc gives gcc or clang.
#pragma once

#include "driver/command_line.h"

namespace ascref::driver {

class Toolchain {
 public:
  explicit Toolchain(const CommandLine& line);

  // Each command lacks only its goal, its input and its output.
  Words unchanged() const;
  Words preprocess(Language language) const;
  Words compile(Language language) const;

  // `objects` has a file for each input of the command line.
  Words link(const Words& objects) const;

 private:
  Words for_language(Language language) const;
  Words instrumentation() const;

  const CommandLine& line_;
  std::string compiler_;
  bool is_clang_;
  std::string include_folder_;
  std::string library_folder_;
};

Words operator+(Words first, const Words& second);

}  // namespace ascref::driver
