// Turns the vendor's language extensions into plain C or C++ that calls driver/prelude.h.
#pragma once

#include "driver/source.h"

namespace ascref::driver {

// `text` is preprocessed. Throws a SourceError for a launch that cannot be parsed.
std::string rewrite(std::string_view text, bool is_cpp, bool lists_kernels = false);

// Each of these is given the position of its mark.
void rewrite_kernel(Source& source, Index global);
void list_kernel(Source& source, Index global);
void rewrite_declaration(Source& source, Index ubuf);
void rewrite_launch(Source& source, Index chevrons);
void rewrite_vector_function(Source& source, Index mark);
void rewrite_loop_round(Source& source, Index mark);

void rewrite_threads(Source& source);

// The uses of the variable that is declared at `name`, from `begin` to `end`.
std::vector<Index> find_uses(const Source& source, Index name, Index begin, Index end);

// A word that a bracketed group follows in a declaration, such as __attribute__.
bool takes_arguments(const Source& source, Index at);

// The name of the function whose declaration has this `__global__`, or kNone.
Index kernel_name(const Source& source, Index global);
// The brace that opens its body, or kNone.
Index kernel_body(const Source& source, Index name);
// The first token of the declaration that has this one.
Index declaration_begin(const Source& source, Index at);

// The last two arguments of most functions of the prelude.
inline constexpr const char* kHere = "__builtin_FILE(), __builtin_LINE()";

}  // namespace ascref::driver
