// The parameters of a function, as its declaration spells them.
#pragma once

#include "driver/source.h"

namespace ascref::driver {

struct Item {
  Index begin;
  Index end;
};

// Each is without its default argument, and `(void)` has none.
std::vector<Item> parameters_in(const Source& source, Index bracket);

// Empty if it has none.
std::string_view parameter_name(const Source& source, const Item& parameter);

// The type of a C parameter, once an array has become a pointer.
std::string parameter_type(const Source& source, const Item& parameter);

}  // namespace ascref::driver
