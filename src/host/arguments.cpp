#include "host/arguments.h"

#include <algorithm>
#include <cinttypes>
#include <cstring>

#include "report/text.h"

namespace ascref {
namespace {

// The index of the parameter that an argument is for. One with no name follows the one before it.
size_t position(const char* role, const char* name, const std::vector<const char*>& names,
                size_t next) {
  if (name == nullptr) {
    if (next < names.size()) return next;
    throw Refusal{format("there is no %s after the %zu that it has", role, names.size())};
  }
  std::string list;
  for (size_t i = 0; i < names.size(); ++i) {
    if (std::strcmp(names[i], name) == 0) return i;
    list.append(i == 0 ? "" : ", ").append(names[i]);
  }
  throw Refusal{format("it has no %s \"%s\"; it has %s", role, printable(name).c_str(),
                       list.empty() ? "none" : list.c_str())};
}

const char* kind_name(ascref_attribute_kind kind) {
  constexpr const char* kNames[] = {
      "an int",         "a bool",          "a float",          "a string",
      "a list of ints", "a list of bools", "a list of floats", "a list of lists of ints"};
  return kind >= ASCREF_ATTRIBUTE_INT && kind <= ASCREF_ATTRIBUTE_INT_LISTS ? kNames[kind - 1]
                                                                            : nullptr;
}

bool has_its_values(const ascref_attribute& attribute) {
  if (attribute.kind < ASCREF_ATTRIBUTE_STRING || attribute.values != nullptr) return true;
  return attribute.kind != ASCREF_ATTRIBUTE_STRING && attribute.count == 0;
}

// The attribute as one of the wanted kind.
ascref_attribute converted(ascref_attribute given, ascref_attribute_kind wanted,
                           const std::string& name) {
  if (kind_name(given.kind) == nullptr)
    throw Refusal{format("attribute %s has the unknown kind %d", name.c_str(), given.kind)};
  if (!has_its_values(given)) throw Refusal{"the values of attribute " + name + " are null"};
  for (uint32_t i = 0; given.kind == ASCREF_ATTRIBUTE_INT_LISTS && i < given.count; ++i) {
    const ascref_attribute& row = static_cast<const ascref_attribute*>(given.values)[i];
    if (row.kind != ASCREF_ATTRIBUTE_INT_LIST || !has_its_values(row))
      throw Refusal{format("row %u of attribute %s is not a list of ints", i, name.c_str())};
  }
  if (given.kind == ASCREF_ATTRIBUTE_INT) given.real = static_cast<double>(given.integer);
  const bool serves_as_number =
      given.kind <= ASCREF_ATTRIBUTE_BOOL && wanted <= ASCREF_ATTRIBUTE_BOOL;
  const bool is_empty_list =
      given.kind > ASCREF_ATTRIBUTE_STRING && wanted > ASCREF_ATTRIBUTE_STRING && given.count == 0;
  if (given.kind != wanted && !serves_as_number && !is_empty_list &&
      (given.kind != ASCREF_ATTRIBUTE_INT || wanted != ASCREF_ATTRIBUTE_FLOAT)) {
    throw Refusal{"attribute " + name + " is " + kind_name(given.kind) + ", and must be " +
                  or_empty(kind_name(wanted))};
  }
  given.kind = wanted;
  return given;
}

}  // namespace

const TypeSpelling* spelling_of(ascref_type type) {
  static constexpr TypeSpelling kSpellings[] = {{"float", "DT_FLOAT"},
                                                {"half", "DT_FLOAT16"},
                                                {"bfloat16_t", "DT_BF16"},
                                                {"int8_t", "DT_INT8"},
                                                {"uint8_t", "DT_UINT8"},
                                                {"int16_t", "DT_INT16"},
                                                {"uint16_t", "DT_UINT16"},
                                                {"int32_t", "DT_INT32"},
                                                {"uint32_t", "DT_UINT32"},
                                                {"int64_t", "DT_INT64"},
                                                {"uint64_t", "DT_UINT64"},
                                                {"bool", "DT_BOOL"},
                                                {"int4b_t", "DT_INT4"},
                                                {"double", "DT_DOUBLE"},
                                                {"complex32", "DT_COMPLEX32"},
                                                {"complex64", "DT_COMPLEX64"},
                                                {"fp8_e4m3fn_t", "DT_FLOAT8_E4M3FN"},
                                                {"fp8_e5m2_t", "DT_FLOAT8_E5M2"},
                                                {"fp8_e8m0_t", "DT_FLOAT8_E8M0"},
                                                {"hifloat8_t", "DT_HIFLOAT8"},
                                                {"fp4x2_e2m1_t", "DT_FLOAT4_E2M1"},
                                                {"fp4x2_e1m2_t", "DT_FLOAT4_E1M2"}};
  return type > 0 && type <= ascref_type{std::size(kSpellings)} ? &kSpellings[type - 1] : nullptr;
}

TensorArguments::TensorArguments(const char* role, const ascref_tensor_parameter* parameters,
                                 uint32_t parameter_count, const ascref_tensor* given,
                                 uint32_t given_count)
    : role_(role) {
  if (given == nullptr && given_count != 0) throw Refusal{format("the %ss are null", role)};
  std::vector<const char*> names;
  for (uint32_t i = 0; i < (parameters != nullptr ? parameter_count : given_count); ++i) {
    const ascref_tensor_parameter unknown = {given_count > i ? given[i].name : nullptr,
                                             ASCREF_OPTIONAL, 0, nullptr, 0};
    slots.push_back({parameters != nullptr ? parameters[i] : unknown, {}});
    names.push_back(slots.back().parameter.name);
  }
  size_t next = 0;
  for (uint32_t i = 0; i < given_count; ++i) {
    const size_t at = position(role, parameters != nullptr ? given[i].name : nullptr, names, next);
    check(slots[at], given[i]);
    slots[at].tensors.push_back(given[i]);
    slots[at].tensors.back().name = names[at];
    next = at + 1;
  }
}

std::string TensorArguments::name_of(const Slot& slot) const {
  const char* name = slot.parameter.name;
  return role_ + (" " + (name != nullptr ? printable(name) : std::to_string(&slot - slots.data())));
}

void TensorArguments::check(const Slot& slot, const ascref_tensor& tensor) const {
  const std::string name = name_of(slot);
  const ascref_tensor_parameter& parameter = slot.parameter;
  if (!slot.tensors.empty() && parameter.presence != ASCREF_LIST)
    throw Refusal{name + " is given twice"};
  if (tensor.type == ASCREF_TYPE_NONE) {
    if (parameter.presence == ASCREF_REQUIRED) throw Refusal{name + " is required"};
    return;
  }
  if (spelling_of(tensor.type) == nullptr)
    throw Refusal{format("%s has the unknown type %d", name.c_str(), tensor.type)};
  const ascref_type* const end = parameter.types + parameter.type_count;
  if (parameter.type_count != 0 && std::find(parameter.types, end, tensor.type) == end) {
    std::string list;
    for (const ascref_type* type = parameter.types; type != end; ++type) {
      if (spelling_of(*type) == nullptr || std::find(parameter.types, type, *type) != type)
        continue;
      list.append(list.empty() ? "" : ", ").append(spelling_of(*type)->in_cpp);
    }
    throw Refusal{name + " is " + spelling_of(tensor.type)->in_cpp + "; it takes " + list};
  }
  if (tensor.rank > ASCREF_MAX_RANK) {
    throw Refusal{
        format("%s has %u dimensions; the most is %d", name.c_str(), tensor.rank, ASCREF_MAX_RANK)};
  }
  int64_t elements = 1;
  for (uint32_t i = 0; i < tensor.rank; ++i) {
    const int64_t dim = tensor.dims[i];
    if (dim < 0) throw Refusal{format("dimension %u of %s is %" PRId64, i, name.c_str(), dim)};
    if (__builtin_mul_overflow(elements, dim, &elements) || elements > INT64_MAX / 8)
      throw Refusal{name + " has 2^60 elements or more"};
  }
}

std::vector<ascref_attribute> match_attributes(const ascref_definition* definition,
                                               const ascref_attribute* given, uint32_t count) {
  if (given == nullptr && count != 0) throw Refusal{"the attributes are null"};
  std::vector<ascref_attribute> matched;
  if (definition == nullptr) {
    for (uint32_t i = 0; i < count; ++i)
      matched.push_back(converted(given[i], given[i].kind, std::to_string(i)));
    return matched;
  }
  std::vector<const char*> names;
  for (uint32_t i = 0; i < definition->attribute_count; ++i) {
    matched.push_back(definition->attributes[i].preset);
    names.push_back(matched.back().name);
  }
  std::vector<bool> is_given(names.size());
  size_t next = 0;
  for (uint32_t i = 0; i < count; ++i) {
    const size_t at = position("attribute", given[i].name, names, next);
    if (is_given[at]) throw Refusal{format("attribute %s is given twice", names[at])};
    is_given[at] = true;
    matched[at] = converted(given[i], matched[at].kind, names[at]);
    next = at + 1;
  }
  for (size_t i = 0; i < names.size(); ++i) {
    if (!is_given[i] && definition->attributes[i].presence == ASCREF_REQUIRED)
      throw Refusal{format("attribute %s is required", names[i])};
  }
  return matched;
}

}  // namespace ascref
