// Writes the expression's values to the last view. Each thread takes WIDTH neighbours.
struct Arguments {
  Operands operands;
  Walk<RANK> walk;
};

template <int W>
__forceinline__ void write(const Arguments& arguments, Index step) {
  const Cursor at = arguments.walk.advance({}, step);
  store(reinterpret_cast<Value*>(arguments.operands.first[VIEWS - 1]) + at.offset[VIEWS - 1],
        evaluate<W>(arguments.operands, at));
}

extern "C" __global__ void __launch_bounds__(THREADS) compute(const Arguments arguments) {
  const Index size = arguments.walk.size;
  const Index first = (Index(blockIdx.x) * THREADS + threadIdx.x) * WIDTH;
  if (first + WIDTH <= size) {
    write<WIDTH>(arguments, first);
  } else if constexpr (WIDTH > 1 && RANK == 1) {
#pragma unroll 1
    for (Index step = first; step < size; step++) {
      write<1>(arguments, step);
    }
  }
}
