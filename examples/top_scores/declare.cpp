// Prints the header that declares the tiling struct of TopScores to its kernel.
#include <ascref/operator.h>

#include <cstdio>
#include <vector>

int main() {
  std::vector<char> text(ascref_operator_header("TopScores", nullptr, 0) + 1);
  ascref_operator_header("TopScores", text.data(), text.size());
  return std::fputs(text.data(), stdout) < 0 ? 1 : 0;
}
