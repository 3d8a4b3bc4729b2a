#include "ops/high_level/values.h"

#include "instr/vector/control.h"

namespace ascref {

Arithmetic::Arithmetic(const Core& core)
    : modes(lane_modes(core)), flushes(core.chip().has_vector_registers) {}

Values::Values(const Arithmetic& how, ascref_type type, size_t count, const void* from,
               size_t stride)
    : how_(how), type_(type), count_(count) {
  const size_t size = type_info(type).size;
  const auto* bytes = static_cast<const uint8_t*>(from);
  if (stride == size) {
    std::memcpy(chunk_.bytes, bytes, count * size);
  } else if (stride == 0) {
    fill(chunk_.bytes, 0, count * size, repeated(load_bits(bytes, size), size));
  } else {
    for (size_t i = 0; i < count; ++i)
      store_bits(chunk_.bytes + i * size, size, load_bits(bytes + i * stride, size));
  }
}

void Values::store(uint8_t* to, size_t stride) const {
  const size_t size = type_info(type_).size;
  if (stride == size) {
    std::memcpy(to, chunk_.bytes, count_ * size);
    return;
  }
  for (size_t i = 0; i < count_; ++i)
    store_bits(to + i * stride, size, load_bits(chunk_.bytes + i * size, size));
}

LaneWork Values::work_on(const Values& a, const Values& b, ascref_rounding rounding) {
  return {chunk_.bytes, a.chunk_.bytes, b.chunk_.bytes, count_,
          a.type_,      type_,          rounding,       how_.modes};
}

Values Values::constant(float number) const {
  return {how_, type_, count_, Values(how_, ASCREF_F32, 1, &number).as(type_).chunk_.bytes, 0};
}

Values Values::as(ascref_type type, ascref_rounding rounding) const {
  Values result(*this, type);
  lane::convert(result.work_on(*this, *this, rounding));
  return result;
}

Values Values::whole(ascref_rounding rounding) const {
  Values result(*this, type_);
  lane::round_whole(result.work_on(*this, *this, rounding));
  return result;
}

Values Values::apply(LaneFunction function, const Values& other) const {
  Values result(*this, type_);
  function(result.work_on(*this, other));
  return result;
}

Values Values::apply_flushing(LaneFunction function, const Values& other) const {
  if (!how_.flushes) return apply(function, other);
  Values result(*this, type_);
  lane::flush_subnormals(function, result.work_on(*this, other));
  return result;
}

Values Values::nearest(double (*function)(double, double), const Values& other) const {
  const Values x = as(ASCREF_F32);
  const Values y = other.as(ASCREF_F32);
  Values wide(*this, ASCREF_F64);
  for (size_t i = 0; i < count_; ++i) {
    ascref::store(wide.chunk_.bytes + 8 * i, function(load<float>(x.chunk_.bytes + 4 * i),
                                                      load<float>(y.chunk_.bytes + 4 * i)));
  }
  return wide.as(type_);
}

void Fold::merge(uint8_t* into, const uint8_t* from, uint64_t count) const {
  const uint64_t size = type_info(type).size;
  for_each_chunk(count, [&](uint64_t first, uint64_t lanes) {
    uint8_t* const at = into + first * size;
    function({at, at, from + first * size, lanes, type, type, ASCREF_ROUND_EVEN, how.modes});
  });
}

void Fold::by_neighbours(uint8_t* elements, uint64_t count) const {
  const uint64_t size = type_info(type).size;
  for (; count > 1; count -= count / 2) {
    for_each_chunk(count / 2, [&](uint64_t first, uint64_t lanes) {
      const uint8_t* const pairs = elements + 2 * first * size;
      Values(how, type, lanes, pairs, 2 * size)
          .apply(function, Values(how, type, lanes, pairs + size, 2 * size))
          .store(elements + first * size);
    });
    if (count % 2 != 0)
      std::memcpy(elements + count / 2 * size, elements + (count - 1) * size, size);
  }
}

void Fold::by_repeats(uint8_t* elements, uint64_t count) const {
  const uint64_t size = type_info(type).size;
  const uint64_t width = kRepeatBytes / size;
  for (uint64_t first = width; first < count; first += width)
    merge(elements, elements + first * size, std::min(width, count - first));
  by_neighbours(elements, std::min(width, count));
}

}  // namespace ascref
