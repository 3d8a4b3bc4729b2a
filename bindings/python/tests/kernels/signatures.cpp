// Ways to declare a kernel. Each must compile without a warning, and be listed if it can be.
template <class A, class B>
struct Both {
  A a;
  B b;
};
struct Opaque;
struct Owner {
  ~Owner() {}
};
using Count = unsigned long;

__global__ void declared(float* out);

extern "C" {
__global__ __vector__ void declared_twice(int);
__global__ __vector__ void declared_twice(int) {}
}

namespace outer::inner {
namespace {
static inline __global__ void nested(const ::Both<int, Both<char, char>> both,
                                     Count const count = sizeof(Both<int, int>)) noexcept {
  static_cast<void>(both), static_cast<void>(count);
}
}  // namespace
__global__ void qualified();
}  // namespace outer::inner

__global__ void outer::inner::qualified() {}

__global__ void pointers([[maybe_unused]] float (*rows)[8], [[maybe_unused]] const short list[],
                         Opaque* __restrict, __attribute__((unused)) float** table) {}

__global__ void owns(Owner&) {}

template <class T = Both<int, int>, class... Rest>
__global__ void generic(T*, Rest...) {}

template <>
__global__ void generic<float>(float*) {}

struct Host {
  static __global__ void member() {}
};
