// Finding and loading a kernel's operands. Operands.java fills these structs, in which every field has eight bytes.
constexpr int THREADS = 256;

struct Operands {
  char* first[VIEWS];
  uint64 constants[CONSTANTS + 1];
};

// For each view, where an element lies and how far the next one is, in elements.
struct Cursor {
  Offset offset[VIEWS];
  Offset stride[VIEWS];
};

struct Axis {
  uint64 length;
  uint32 multiplier;
  uint32 shift;

  __forceinline__ Index divide(Index n) const {
    if constexpr (sizeof(Index) == 4) {
      return (__umulhi(n, multiplier) + n) >> shift;
    } else {
      return n / length;
    }
  }
};

template <int AXES>
struct Walk {
  uint64 size;
  Axis axes[AXES];
  int64 strides[VIEWS][AXES];

  // Returns a cursor that is `step` steps of this walk past `start`, and runs along this walk's last axis.
  __forceinline__ Cursor advance(Cursor start, Index step) const {
#pragma unroll
    for (int axis = AXES - 1; axis >= 0; axis--) {
      const Index outer = axis == 0 ? 0 : axes[axis].divide(step);
      const Offset place = step - outer * Index(axes[axis].length);
#pragma unroll
      for (int view = 0; view < VIEWS; view++) {
        start.offset[view] += place * Offset(strides[view][axis]);
        start.stride[view] = strides[view][AXES - 1];
      }
      step = outer;
    }
    return start;
  }
};

template <class T, int W>
struct Pack {
  T lanes[W];
};

// The widest built-in type that a pack can be moved in.
template <int BYTES>
struct Word {
  using Type = uint4;
};
template <>
struct Word<8> {
  using Type = uint2;
};
template <>
struct Word<4> {
  using Type = uint32;
};
template <>
struct Word<2> {
  using Type = uint16;
};

template <class T, int W>
union Packed {
  using Unit = typename Word<W * sizeof(T)>::Type;
  static constexpr int UNITS = W * sizeof(T) / sizeof(Unit);
  Pack<T, W> pack;
  Unit units[UNITS];
};

template <class T, Access ACCESS, int W>
__forceinline__ Pack<T, W> load(const Operands& operands, const Cursor& at, int view) {
  const T* source = reinterpret_cast<const T*>(operands.first[view]) + at.offset[view];
  if constexpr (ACCESS == VECTOR && W > 1) {
    Packed<T, W> packed;
#pragma unroll
    for (int i = 0; i < Packed<T, W>::UNITS; i++) {
      packed.units[i] = reinterpret_cast<const typename Packed<T, W>::Unit*>(source)[i];
    }
    return packed.pack;
  } else {
    Pack<T, W> pack;
#pragma unroll
    for (int lane = 0; lane < W; lane++) {
      pack.lanes[lane] = source[ACCESS == BROADCAST ? 0 : lane * at.stride[view]];
    }
    return pack;
  }
}

// Writes neighbours, which must start on a boundary if there are several.
template <class T, int W>
__forceinline__ void store(T* target, Pack<T, W> pack) {
  if constexpr (W > 1) {
    *reinterpret_cast<typename Packed<T, W>::Unit*>(target) = Packed<T, W>{pack}.units[0];
  } else {
    *target = pack.lanes[0];
  }
}

__forceinline__ int64 position(const Operands& operands, const Cursor& at, int view, int lane) {
  return int64(operands.first[view]) + at.offset[view] + lane * at.stride[view];
}

template <class T>
__forceinline__ T constant(const Operands& operands, int index) {
  union {
    uint64 word;
    T value;
  } both = {operands.constants[index]};
  return both.value;
}
