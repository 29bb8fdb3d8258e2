// Computes and stores each element of long lines that cannot be moved as vectors. A warp takes a stretch of one line,
// so a thread finds its place once for all its elements, and computes once what is the same along the line.

struct Arguments {
  Operands operands;
  Walk<RANK> walk;
  Axis stretches;
};

template <int W>
__forceinline__ void write_pack(const Arguments& arguments, Index step) {
  const Cursor at = arguments.walk.advance({}, step);
  Pack<Element, W> pack;
  evaluate<0>(arguments.operands, at, {}, pack);
  write<0>(arguments.operands, at, pack);
}

extern "C" __global__ void __launch_bounds__(THREADS) compute(const Arguments arguments) {
  await_earlier_work();
  const Index length = arguments.walk.axes[RANK - 1].length;
  const Index stretch = Index(blockIdx.x) * (THREADS / SPACING) + threadIdx.x / SPACING;
  const Index start = arguments.stretches.divide(stretch) * length;
  Index place = arguments.stretches.remainder(stretch) * SPACING * WIDTH + threadIdx.x % SPACING;
  if (start >= arguments.walk.size) {
    return;
  }
  if (place + SPACING * (WIDTH - 1) < length) {
    write_pack<WIDTH>(arguments, start + place);
    return;
  }
#pragma unroll 1
  for (; place < length; place += SPACING) {
    write_pack<1>(arguments, start + place);
  }
}
