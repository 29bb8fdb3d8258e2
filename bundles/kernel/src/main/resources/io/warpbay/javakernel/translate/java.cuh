// Java's meaning of arithmetic, of java.lang's functions and of GridThread.
#ifndef WARPBAY_JAVA
#define WARPBAY_JAVA
namespace java {
using Long = long long;
using Word = unsigned long long;

template <class T>
struct Array {
  T* data;
  int length;

  __forceinline__ bool has(int index) const { return unsigned(index) < unsigned(length); }
};

// Stands for an exception. One of the first stays in the flag, as its site above the index at fault.
struct Fault {
  void* flag;
  int first_site;
  bool ends_thread;
  bool raised;
  // What else all of a thread's functions share
  Word* printed;
  unsigned draws;

  __forceinline__ void raise(int site, int index) {
    // The flag lies in the host's memory, where atomics would take turns on the bus.
    volatile Word* const word = static_cast<Word*>(flag);
    if (*word == 0) {
      *word = Word(first_site + site) << 32 | unsigned(index);
    }
    // No barrier waits for a thread that has left.
    if (ends_thread) {
      asm volatile("exit;");
    }
    raised = true;
  }
};

// A kernel is launched without waiting for the one ahead of it.
__forceinline__ void await_earlier_work() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

template <class T>
__forceinline__ T from_word(Word word) {
  union {
    Word word;
    T value;
  } both = {word};
  return both.value;
}

__forceinline__ Long to_word(Long x) { return x; }
__forceinline__ Long to_word(int x) { return x; }
__forceinline__ Long to_word(float x) { return __float_as_int(x); }
__forceinline__ Long to_word(double x) { return __double_as_longlong(x); }

// Notes a call that prints, for the host to format. The first word counts those that were asked for.
template <class... Words>
__forceinline__ void print(Fault& fault, int site, Words... words) {
  constexpr Word ROOM = 1 << 17;
  Word at = ::atomicAdd(fault.printed, Word(1 + sizeof...(words))) + 1;
  if (at + sizeof...(words) < ROOM) {
    fault.printed[at] = site + 1;
    ((fault.printed[++at] = words), ...);
  }
}

template <class T>
__forceinline__ Array<T> cleared(T* storage, int length) {
  for (int i = 0; i < length; i++) {
    storage[i] = 0;
  }
  return {storage, length};
}

// Only unsigned integers wrap in C.
__forceinline__ unsigned wrapping(int x) { return x; }
__forceinline__ Word wrapping(Long x) { return x; }
__forceinline__ float wrapping(float x) { return x; }
__forceinline__ double wrapping(double x) { return x; }

template <class T>
__forceinline__ T add(T x, T y) {
  return wrapping(x) + wrapping(y);
}
template <class T>
__forceinline__ T subtract(T x, T y) {
  return wrapping(x) - wrapping(y);
}
template <class T>
__forceinline__ T multiply(T x, T y) {
  return wrapping(x) * wrapping(y);
}
template <class T>
__forceinline__ T negate(T x) {
  return -wrapping(x);
}
template <class T>
__forceinline__ T divide(T x, T y) {
  return y == -1 ? negate(x) : x / y;
}
__forceinline__ float divide(float x, float y) { return x / y; }
__forceinline__ double divide(double x, double y) { return x / y; }
template <class T>
__forceinline__ T remainder(T x, T y) {
  return y == -1 ? 0 : x % y;
}
__forceinline__ float remainder(float x, float y) { return fmodf(x, y); }
__forceinline__ double remainder(double x, double y) { return fmod(x, y); }

template <class T>
__forceinline__ T shift_left(T x, int by) {
  return wrapping(x) << (by & (8 * sizeof(T) - 1));
}
template <class T>
__forceinline__ T shift_right(T x, int by) {
  return x >> (by & (8 * sizeof(T) - 1));
}
template <class T>
__forceinline__ T shift_in_zeros(T x, int by) {
  return wrapping(x) >> (by & (8 * sizeof(T) - 1));
}
template <class T>
__forceinline__ T both(T x, T y) {
  return x & y;
}
template <class T>
__forceinline__ T either(T x, T y) {
  return x | y;
}
template <class T>
__forceinline__ T differing(T x, T y) {
  return x ^ y;
}

// The names tell what a NaN gives.
template <class T>
__forceinline__ int compare_or_less(T x, T y) {
  return x > y ? 1 : x == y ? 0 : -1;
}
template <class T>
__forceinline__ int compare_or_greater(T x, T y) {
  return x < y ? -1 : x == y ? 0 : 1;
}

// These instructions saturate, where C's casts are undefined. Only the first makes zero of a NaN.
__forceinline__ int to_int(float x) {
  int result;
  asm("cvt.rzi.s32.f32 %0, %1;" : "=r"(result) : "f"(x));
  return result;
}

__forceinline__ int to_int(double x) {
  int result;
  asm("cvt.rzi.s32.f64 %0, %1;" : "=r"(result) : "d"(x));
  return x == x ? result : 0;
}

__forceinline__ Long to_long(float x) {
  Long result;
  asm("cvt.rzi.s64.f32 %0, %1;" : "=l"(result) : "f"(x));
  return x == x ? result : 0;
}

__forceinline__ Long to_long(double x) {
  Long result;
  asm("cvt.rzi.s64.f64 %0, %1;" : "=l"(result) : "d"(x));
  return x == x ? result : 0;
}

namespace lang {
using ::acos, ::asin, ::atan, ::atan2, ::cbrt, ::ceil, ::cos, ::cosh, ::exp, ::expm1, ::floor, ::hypot, ::log, ::log1p,
    ::rint, ::sin, ::sinh, ::sqrt, ::tan, ::tanh;

__forceinline__ int floatToRawIntBits(float x) { return __float_as_int(x); }
__forceinline__ float intBitsToFloat(int bits) { return __int_as_float(bits); }
__forceinline__ Long doubleToRawLongBits(double x) { return __double_as_longlong(x); }
__forceinline__ double longBitsToDouble(Long bits) { return __longlong_as_double(bits); }

__forceinline__ int bitCount(int x) { return __popc(x); }
__forceinline__ int bitCount(Long x) { return __popcll(x); }
__forceinline__ int numberOfLeadingZeros(int x) { return __clz(x); }
__forceinline__ int numberOfLeadingZeros(Long x) { return __clzll(x); }
__forceinline__ int reverse(int x) { return __brev(x); }
__forceinline__ Long reverse(Long x) { return __brevll(x); }
template <class T>
__forceinline__ int numberOfTrailingZeros(T x) {
  return numberOfLeadingZeros(reverse(x));
}
__forceinline__ Long multiplyHigh(Long x, Long y) { return __mul64hi(x, y); }

template <class T>
__forceinline__ T abs(T x) {
  return x < 0 ? negate(x) : x;
}
__forceinline__ float abs(float x) { return fabsf(x); }
__forceinline__ double abs(double x) { return fabs(x); }
__forceinline__ float copySign(float x, float sign) { return copysignf(x, sign); }
__forceinline__ double copySign(double x, double sign) { return copysign(x, sign); }
__forceinline__ float fma(float x, float y, float z) { return __fmaf_rn(x, y, z); }
__forceinline__ double fma(double x, double y, double z) { return __fma_rn(x, y, z); }
__forceinline__ float scalb(float x, int by) { return scalbnf(x, by); }
__forceinline__ double scalb(double x, int by) { return scalbn(x, by); }
__forceinline__ double IEEEremainder(double x, double y) { return ::remainder(x, y); }

__forceinline__ int bits_of(float x) { return floatToRawIntBits(x); }
__forceinline__ Long bits_of(double x) { return doubleToRawLongBits(x); }
__forceinline__ int bits_of(int x) { return x; }
__forceinline__ Long bits_of(Long x) { return x; }

// A NaN wins, and the negative zero is the lesser one.
template <class T>
__forceinline__ T min(T x, T y) {
  return x != x || x < y || (x == y && bits_of(x) < 0) ? x : y;
}
template <class T>
__forceinline__ T max(T x, T y) {
  return x != x || x > y || (x == y && bits_of(x) >= 0) ? x : y;
}

// Java's powers of integers are exact wherever a double can hold them.
inline double pow(double x, double y) {
  if (y == 2) {
    return x * x;
  }
  if (y != y || (fabs(x) == 1 && isinf(y))) {
    return y - y;
  }
  if (x == rint(x) && y == rint(y) && y >= 1 && y < 1024) {
    double power = 1;
    bool exact = true;
    for (int bit = 512; bit > 0; bit >>= 1) {
      const double square = power * power, factor = int(y) & bit ? x : 1, next = square * factor;
      exact = exact && fma(power, power, -square) == 0 && fma(square, factor, -next) == 0;
      power = next;
    }
    if (exact) {
      return power;
    }
  }
  return ::pow(x, y);
}

inline double log10(double x) {
  const double result = ::log10(x), whole = rint(result);
  return fabs(result - whole) < 1e-14 && pow(10, whole) == x ? whole : result;
}
}  // namespace lang

struct Thread {
  static __forceinline__ int threadX() { return threadIdx.x; }
  static __forceinline__ int threadY() { return threadIdx.y; }
  static __forceinline__ int threadZ() { return threadIdx.z; }
  static __forceinline__ int blockX() { return blockIdx.x; }
  static __forceinline__ int blockY() { return blockIdx.y; }
  static __forceinline__ int blockZ() { return blockIdx.z; }
  static __forceinline__ int blockSizeX() { return blockDim.x; }
  static __forceinline__ int blockSizeY() { return blockDim.y; }
  static __forceinline__ int blockSizeZ() { return blockDim.z; }
  static __forceinline__ int gridSizeX() { return gridDim.x; }
  static __forceinline__ int gridSizeY() { return gridDim.y; }
  static __forceinline__ int gridSizeZ() { return gridDim.z; }
  static __forceinline__ int globalX() { return blockX() * blockSizeX() + threadX(); }
  static __forceinline__ int globalY() { return blockY() * blockSizeY() + threadY(); }
  static __forceinline__ int globalZ() { return blockZ() * blockSizeZ() + threadZ(); }
  static __forceinline__ int in_block() { return threadX() + blockSizeX() * (threadY() + blockSizeY() * threadZ()); }
  static __forceinline__ int lane() { return in_block() & 31; }
  static __forceinline__ void barrier() { __syncthreads(); }

  template <class T>
  static __forceinline__ T shuffle(T value, int lane) {
    return __shfl_sync(~0u, value, lane & 31);
  }

  template <class T>
  static __forceinline__ T atomicAdd(Array<T> array, int index, T value) {
    return ::atomicAdd(array.data + index, value);
  }
  static __forceinline__ Long atomicAdd(Array<Long> array, int index, Long value) {
    return ::atomicAdd(reinterpret_cast<Word*>(array.data + index), value);
  }
#if __CUDA_ARCH__ < 600
  static __forceinline__ double atomicAdd(Array<double> array, int index, double value) {
    Word* const place = reinterpret_cast<Word*>(array.data + index);
    for (Word seen = *place, expected;;) {
      expected = seen;
      seen = ::atomicCAS(place, expected, __double_as_longlong(__longlong_as_double(expected) + value));
      if (seen == expected) {
        return __longlong_as_double(seen);
      }
    }
  }
#endif
  template <class T>
  static __forceinline__ T atomicMin(Array<T> array, int index, T value) {
    return ::atomicMin(array.data + index, value);
  }
  template <class T>
  static __forceinline__ T atomicMax(Array<T> array, int index, T value) {
    return ::atomicMax(array.data + index, value);
  }
  template <class T>
  static __forceinline__ T compareAndExchange(Array<T> array, int index, T expected, T value) {
    return ::atomicCAS(reinterpret_cast<decltype(wrapping(value))*>(array.data + index), wrapping(expected),
                       wrapping(value));
  }
};

// These do what HostThread's and GridThread's do.
__forceinline__ Word philox(Word counter, unsigned key) {
  for (unsigned round = 0; round < 10; round++) {
    const Word product = Word(unsigned(counter)) * 0xd256d193u;
    counter = product << 32 | unsigned(product >> 32 ^ counter >> 32 ^ (key + round * 0x9e3779b9u));
  }
  return counter;
}

__forceinline__ Long randomLong(Fault& fault, Long seed) {
  const Word first = Word(seed) * 0x9e3779b97f4a7c15ull + Thread::globalX() + (Word(Thread::globalY()) << 32);
  return philox(philox(first, unsigned(seed) + Thread::globalZ()), ++fault.draws);
}

__forceinline__ int randomInt(Fault& fault, Long seed) { return randomLong(fault, seed); }
__forceinline__ int randomInt(Fault& fault, Long seed, int bound) {
  return (Word(randomLong(fault, seed)) >> 1) % bound;
}
__forceinline__ float randomFloat(Fault& fault, Long seed) {
  return int(Word(randomLong(fault, seed)) >> 40) * 0x1p-24f;
}
__forceinline__ double randomDouble(Fault& fault, Long seed) { return (Word(randomLong(fault, seed)) >> 11) * 0x1p-53; }

__forceinline__ double randomGaussian(Fault& fault, Long seed) {
  const double radius = sqrt(-2 * log(1 - randomDouble(fault, seed)));
  return radius * sin((randomDouble(fault, seed) - 0.5) * 3.141592653589793);
}

template <class T, int LENGTH>
__forceinline__ void clear_together(T (&array)[LENGTH]) {
#pragma unroll 1
  for (int i = Thread::in_block(); i < LENGTH; i += blockDim.x * blockDim.y * blockDim.z) {
    array[i] = 0;
  }
}

template <class... Arrays>
__forceinline__ void clear_shared(Arrays&... arrays) {
  if constexpr (sizeof...(arrays) > 0) {
    (clear_together(arrays), ...);
    __syncthreads();
  }
}
}  // namespace java
#endif
