// Finding and loading a kernel's operands. Operands.java fills these structs, in which every field has eight bytes.

// Every kernel begins with this, since it is launched without waiting for the one ahead of it. The compiler may move a
// read-only load above it, so __ldg is only for addresses that depend on what was loaded since.
__forceinline__ void await_earlier_work() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

struct Operands {
  char* first[VIEWS];
  // The last three describe the target of scatter.cu. Without that, one remains, since C++ has no empty arrays.
  uint64 constants[CONSTANTS + (INDEXED ? 3 : 1)];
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

  __forceinline__ Index remainder(Index n) const { return n - divide(n) * Index(length); }
};

template <int AXES>
struct Walk {
  uint64 size;
  Axis axes[AXES];
  int64 strides[VIEWS][AXES];

  // Returns a cursor that is `step` steps of this walk past `start`, and runs along this walk's last axis. STILL has a
  // bit for each view that is known not to move.
  template <uint32 STILL = 0>
  __forceinline__ Cursor advance(Cursor start, Index step) const {
#pragma unroll
    for (int axis = AXES - 1; axis >= 0; axis--) {
      const Index outer = axis == 0 ? 0 : axes[axis].divide(step);
      const Offset place = step - outer * Index(axes[axis].length);
#pragma unroll
      for (int view = 0; view < VIEWS; view++) {
        start.offset[view] += STILL >> view & 1 ? 0 : place * Offset(strides[view][axis]);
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

// The tile of a view in shared memory, with a spare cell for each row.
template <class T, int VIEW>
__forceinline__ T* staged() {
  __shared__ T cells[THREADS * WIDTH + VARIANT];
  return cells;
}

// Reads 16 bytes that need not start on a boundary, from the two vectors that they lie in.
__forceinline__ uint4 load_shifted(const void* source) {
  const uint32 shift = uint64(source) % sizeof(uint4);
  const uint4* vectors = reinterpret_cast<const uint4*>(static_cast<const char*>(source) - shift);
  const uint4 low = vectors[0], high = vectors[shift != 0];
  uint32 words[] = {low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w};
#pragma unroll
  for (int i = 0; i < 6; i++) {
    words[i] = shift & 8 ? words[i + 2] : words[i];
  }
#pragma unroll
  for (int i = 0; i < 5; i++) {
    words[i] = shift & 4 ? words[i + 1] : words[i];
  }
  const auto word = [&](int i) { return __funnelshift_r(words[i], words[i + 1], 8 * shift); };
  return {word(0), word(1), word(2), word(3)};
}

// Returns how far a pack's element lies past its first. They are SPACING steps of the walk apart.
template <Access ACCESS, int VIEW>
__forceinline__ Offset distance_of(const Cursor& at, int lane) {
  return lane * SPACING * (ACCESS == BROADCAST ? 0 : ACCESS == STRIDED ? at.stride[VIEW] : 1);
}

// Neighbours are one aligned VECTOR, one that is SHIFTED off its boundary, DENSE but no vector, a BROADCAST element, or
// STRIDED. For a STAGED view, the cursor names a cell of its tile.
template <class T, Access ACCESS, int W, int VIEW>
__forceinline__ Pack<T, W> load(const Operands& operands, const Cursor& at) {
  const T* source = reinterpret_cast<const T*>(operands.first[VIEW]) + at.offset[VIEW];
  if constexpr (ACCESS == STAGED) {
    return {staged<T, VIEW>()[at.offset[VIEW]]};
  } else if constexpr (ACCESS == SHIFTED && W > 1) {
    Packed<T, W> packed;
    packed.units[0] = load_shifted(source);
    return packed.pack;
  } else if constexpr (ACCESS == VECTOR && W > 1) {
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
      pack.lanes[lane] = source[distance_of<ACCESS, VIEW>(at, lane)];
    }
    return pack;
  }
}

// Writes neighbours, which must start on a boundary if there are several.
template <class T, int W>
__forceinline__ void store(T* target, Pack<T, W> pack) {
  if constexpr (W > 1) {
    const Packed<T, W> packed = {pack};
#pragma unroll
    for (int i = 0; i < Packed<T, W>::UNITS; i++) {
      reinterpret_cast<typename Packed<T, W>::Unit*>(target)[i] = packed.units[i];
    }
  } else {
    *target = pack.lanes[0];
  }
}

template <class T>
__forceinline__ T from_lane(T value, int lane);

// Writes neighbours that need not start on a boundary. All threads of the warp call it. Those whose packs follow each
// other pass elements on to make whole vectors, since the memory takes as long for one element as for one of those.
template <class T, int W>
__forceinline__ void store_by_warp(T* target, Pack<T, W> own) {
  const uint64 address = uint64(target);
  const uint32 lane = threadIdx.x % 32, shift = address / sizeof(T) % W;
  const bool follows = (from_lane(address, lane - 1) + sizeof(own) == address) & (lane > 0);
  const bool is_followed = from_lane(follows, lane + 1);
  const Pack<T, W> before = from_lane(own, lane - 1);
  T both[2 * W];
#pragma unroll
  for (int i = 0; i < W; i++) {
    both[i] = before.lanes[i], both[W + i] = own.lanes[i];
    if (i + shift < W ? !follows : !is_followed) {
      target[i] = own.lanes[i];
    }
  }
#pragma unroll
  for (int bit = 1; bit < W; bit *= 2) {
#pragma unroll
    for (int i = 2 * W - 1; i >= bit; i--) {
      both[i] = shift & bit ? both[i - bit] : both[i];
    }
  }
#pragma unroll
  for (int i = 0; i < W; i++) {
    own.lanes[i] = both[W + i];
  }
  if (follows) {
    store(target - shift, own);
  }
}

// Writes one member of some neighbours' values to a view.
template <Access ACCESS, int VIEW, class Values, int W, class T>
__forceinline__ void store(const Operands& operands, const Cursor& at, const Pack<Values, W>& all, T Values::* member) {
  T* target = reinterpret_cast<T*>(operands.first[VIEW]) + at.offset[VIEW];
  Pack<T, W> pack;
#pragma unroll
  for (int lane = 0; lane < W; lane++) {
    pack.lanes[lane] = all.lanes[lane].*member;
  }
  if constexpr (ACCESS == VECTOR) {
    store(target, pack);
  } else if constexpr (IS_RAGGED && ACCESS != STRIDED && W > 1) {
    store_by_warp(target, pack);
  } else {
#pragma unroll
    for (int lane = 0; lane < W; lane++) {
      target[distance_of<ACCESS, VIEW>(at, lane)] = pack.lanes[lane];
    }
  }
}

template <Access ACCESS, int VIEW>
__forceinline__ int64 position(const Operands& operands, const Cursor& at, int lane) {
  return int64(operands.first[VIEW]) + at.offset[VIEW] + distance_of<ACCESS, VIEW>(at, lane);
}

template <class T>
__forceinline__ T constant(const Operands& operands, int index) {
  union {
    uint64 word;
    T value;
  } both = {operands.constants[index]};
  return both.value;
}
