// In a shared library, each kernel is listed with its parameters, so that a program that loads the
// library can launch it by name.
#include "driver/parameters.h"
#include "driver/rewrite.h"

namespace ascref::driver {
namespace {

struct Signature {
  Index name;
  Index list;  // the bracket that opens the parameters
  std::vector<Item> parameters;
};

bool is_at_namespace_scope(const Source& source, Index at) {
  const Index brace = source.enclosing(at);
  return brace == kNone || source[brace - 2] == "extern" ||
         source.find(declaration_begin(source, brace), brace, "namespace") != kNone;
}

// The first two arguments of the functions that list a kernel.
std::string names_of(const Source& source, const Signature& kernel) {
  std::string names = "\"" + source.spell(kernel.name, kernel.list) + "\", \"";
  for (const Item& parameter : kernel.parameters)
    names.append(parameter_name(source, parameter)).append(",");
  return names + "\"";
}

std::string list_in_cpp(const Source& source, const Signature& kernel, bool is_template) {
  std::string types;
  for (const Item& parameter : kernel.parameters)
    types += (types.empty() ? "" : ", ") + source.spell(parameter.begin, parameter.end);
  const std::string address = is_template ? ""
                                          : ", static_cast<void (*)(" + types + ")>(&" +
                                                source.spell(kernel.name, kernel.list) + ")";
  return " __attribute__((__unused__)) static const bool ascref_listed_" +
         std::to_string(kernel.name) + " = ::ascref_detail::list_kernel(" +
         names_of(source, kernel) + address + ");";
}

// The initialiser of an ascref_cc_type.
std::string describe_in_c(const std::string& type, bool has_halves) {
  constexpr const char* kElements[][2] = {
      {"float", "float32"},
      {"double", "float64"},
      {"_Bool", "bool"},
      {"char", "int8"},
      {"signed char", "int8"},
      {"unsigned char", "uint8"},
      {"short", "int16"},
      {"unsigned short", "uint16"},
      {"int", "int32"},
      {"unsigned", "uint32"},
      {"long", "int64"},
      {"unsigned long", "uint64"},
      {"long long", "int64"},
      {"unsigned long long", "uint64"},
      {"__typeof__(ascref_to_half(0))", "float16"},
      {"__typeof__(ascref_to_bfloat16(0))", "bfloat16"},
  };
  const std::string address = "(" + type + "*)0";
  const std::string is_pointer = "__builtin_classify_type(*" + address + ") == 5";
  const std::string element =
      "__typeof__(*__builtin_choose_expr(" + is_pointer + ", *" + address + ", " + address + "))";
  std::string text = "{";
  for (const auto& [in_c, name] : kElements) {
    if (!has_halves && std::string_view(in_c).find("ascref") != std::string_view::npos) continue;
    text.append("__builtin_types_compatible_p(" + element + ", ")
        .append(in_c)
        .append(") ? \"")
        .append(name)
        .append("\" : ");
  }
  return text + "\"\", sizeof(" + type + "), " + is_pointer + "}, ";
}

std::string list_in_c(const Source& source, const Signature& kernel) {
  const bool has_halves = source.find(0, kernel.name, "ascref_to_half") != kNone;
  const std::string name(source[kernel.name]);
  std::string types;
  std::string arguments;
  for (size_t i = 0; i < kernel.parameters.size(); ++i) {
    const std::string type = parameter_type(source, kernel.parameters[i]);
    types += describe_in_c(type, has_halves);
    arguments += (i == 0 ? "*(" : ", *(") + type + "*)ascref_[" + std::to_string(i) + "]";
  }
  return " static void ascref_call_" + name +
         "(void (*ascref_kernel_)(void), void** ascref_) { (void)ascref_kernel_, (void)ascref_; " +
         name + "(" + arguments + "); } __attribute__((__constructor__)) static void ascref_list_" +
         name + "(void) { __extension__ static const struct ascref_cc_type ascref_types_[] = {" +
         types + "{0, 0, 0}}; ascref_cc_list_kernel(" + names_of(source, kernel) +
         ", ascref_types_, ascref_call_" + name + ", (void (*)(void))" + name + ", 0); }";
}

}  // namespace

void list_kernel(Source& source, Index global) {
  const Index name = kernel_name(source, global);
  const Index body = kernel_body(source, name);
  if (body == kNone || source.partner(body) == kNone) return;
  const Index begin = declaration_begin(source, global);
  const Index end = source.partner(body);
  const bool is_specialised = source[name + 1] == "<";
  const Index list = (is_specialised ? source.angle_partner(name + 1) : name) + 1;
  if (source.partner(list) == kNone || source.find(begin, name, "void") == kNone ||
      source.is_any(name - 1, {"*", "::"}) || source[end + 1] == "catch" ||
      !is_at_namespace_scope(source, global))
    return;

  const Signature kernel{name, list, parameters_in(source, list)};
  const bool is_template = (source.find(begin, name, "template") != kNone && !is_specialised) ||
                           source.find(list, source.partner(list), "auto") != kNone;
  source.insert_after(
      end, source.is_cpp() ? list_in_cpp(source, kernel, is_template) : list_in_c(source, kernel));
}

}  // namespace ascref::driver
