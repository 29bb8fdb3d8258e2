// The element types as they are stored, and the conversions between them.
using int8 = signed char;
using int16 = short;
using int32 = int;
using int64 = long long;
using uint8 = unsigned char;
using uint16 = unsigned short;
using uint32 = unsigned;
using uint64 = unsigned long long;
using float32 = float;
using float64 = double;
struct bool8 {
  uint8 bits;
};
struct float16 {
  uint16 bits;
};
struct bfloat16 {
  uint16 bits;
};

template <class T>
struct alignas(2 * sizeof(T)) Complex {
  T real, imaginary;
};
using complex64 = Complex<float>;
using complex128 = Complex<double>;

enum Access { STRIDED, VECTOR, BROADCAST, SHIFTED, STAGED, DENSE };
enum Reduction { SUM, MEAN, PROD, MIN, MAX, FOLD, ARGMIN, ARGMAX, SQUARES, ROOT_OF_SQUARES, LOG_OF_SUM };

template <class A, class B>
constexpr bool same = false;
template <class A>
constexpr bool same<A, A> = true;

template <bool FIRST, class A, class B>
struct Either {
  using Type = B;
};
template <class A, class B>
struct Either<true, A, B> {
  using Type = A;
};

template <class T>
constexpr bool is_real = same<T, float> || same<T, double>;
template <class T>
constexpr bool is_signed = T(-1) < T(0);

// The unsigned type in which integers are computed, since there an overflow wraps. A real type is its own.
template <class T>
using Wrapping = typename Either<is_real<T>, T, typename Either<sizeof(T) == 8, uint64, uint32>::Type>::Type;

template <class T>
__forceinline__ T greatest() {
  if constexpr (is_real<T>) {
    return __uint_as_float(0x7f800000);
  } else {
    return T(~0ull >> (64 - 8 * sizeof(T) + is_signed<T>));
  }
}

template <class T>
__forceinline__ T least() {
  if constexpr (is_real<T>) {
    return -greatest<T>();
  } else {
    return is_signed<T> ? T(-greatest<T>() - 1) : T(0);
  }
}

// Returns a stored value in the built-in type that it is computed in.
template <class T>
__forceinline__ T widen(T x) {
  return x;
}
__forceinline__ bool widen(bool8 x) { return x.bits != 0; }
__forceinline__ float widen(bfloat16 x) { return __uint_as_float(uint32(x.bits) << 16); }
__forceinline__ float widen(float16 x) {
  float wide;
  asm("cvt.f32.f16 %0, %1;" : "=f"(wide) : "h"(x.bits));
  return wide;
}

// Rounds to nearest, wraps integers, and saturates on the way from a real to an integer, where NaN gives zero.
template <class To, class From>
__forceinline__ To convert(From x) {
  if constexpr (same<To, bool8>) {
    return {uint8(x != From(0))};
  } else if constexpr (same<To, float16>) {
    float16 rounded;
    if constexpr (same<From, double>) {
      asm("cvt.rn.f16.f64 %0, %1;" : "=h"(rounded.bits) : "d"(x));
    } else {
      asm("cvt.rn.f16.f32 %0, %1;" : "=h"(rounded.bits) : "f"(float(x)));
    }
    return rounded;
  } else if constexpr (same<To, bfloat16>) {
    const float value = float(x);
    const uint32 bits = __float_as_uint(value);
    return {uint16((value != value ? bits | 0x400000 : bits + 0x7fff + (bits >> 16 & 1)) >> 16)};
  } else if constexpr (is_real<From> && !is_real<To>) {
    return x != x ? To(0) : x <= From(least<To>()) ? least<To>() : x >= From(greatest<To>()) ? greatest<To>() : To(x);
  } else {
    return To(x);
  }
}
