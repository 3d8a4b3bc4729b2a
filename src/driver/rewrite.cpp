#include "driver/rewrite.h"

namespace ascref::driver {

bool takes_arguments(const Source& source, Index at) {
  return source[at + 1] == "(" &&
         source.is_any(at, {"__attribute__", "__attribute", "alignas", "_Alignas", "decltype",
                            "typeof", "__typeof", "__typeof__", "_Atomic", "__mix__",
                            "__loop_round__", "__launch_bounds__"});
}

std::string rewrite(std::string_view text, bool is_cpp, bool lists_kernels) {
  Source source(text, is_cpp);
  rewrite_threads(source);  // first, since it reads the launch bounds
  const auto each = [&](std::string_view mark, void (*work)(Source&, Index)) {
    for (const Index at : source.marks()) {
      if (source[at] == mark) work(source, at);
    }
  };
  for (const Index at : source.marks()) {
    if (source[at] != "<<")
      source.erase(at, takes_arguments(source, at) ? source.after(at + 1) : at + 1);
  }
  each("__global__", rewrite_kernel);
  if (lists_kernels) each("__global__", list_kernel);
  each("__simd_vf__", rewrite_vector_function);
  each("__loop_round__", rewrite_loop_round);
  each("__ubuf__", rewrite_declaration);
  each("<<", rewrite_launch);
  return source.edited();
}

}  // namespace ascref::driver
