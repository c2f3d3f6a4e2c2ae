#include <cub/iterator/constant_input_iterator.cuh>
#include <cub/iterator/counting_input_iterator.cuh>
#include <cub/iterator/discard_output_iterator.cuh>
#include <cub/iterator/transform_input_iterator.cuh>
#include <cub/thread/thread_operators.cuh>
#include <cub/util_compiler.cuh>
#include <cub/util_math.cuh>
#include <cub/util_ptx.cuh>
#include <thrust/functional.h>

struct Half : thrust::unary_function<int, float> {
  __host__ __device__ result_type operator()(int x) const { return x / 2.0f; }
};

template <class T> class Before : public thrust::binary_function<T, T, bool> {
public:
  __host__ __device__ bool operator()(T a, T b) const { return a < b; }
};

template <int N> __device__ int width(cub::Int2Type<N>) { return N; }

__global__ void functors(int *v) {
  v[0] = cub::Sum()(v[1], v[2]) + cub::Difference()(v[1], v[2]) + cub::Division{}(v[1], v[2]);
  v[1] = cub::Equality()(v[0], 1) ? cub::Max()(v[2], 1) :cub::Min()(v[2], 1);
  v[2] = cub::Inequality()(v[0], 1) + thrust::identity<int>()(v[3]);
  v[3] = thrust::not1(Half())(v[4]) + thrust::not2(Before<int>())(v[4], v[5]);
  v[4] = width(cub::Int2Type<4>()) + cub::Int2Type<2>::VALUE + cub::DivideAndRoundUp(v[5], 2);
  v[5] = CUB_MAX(v[6], 2L) + CUB_MIN(v[6], 2) + CUB_ROUND_UP_NEAREST(v[6], 4);
}

__global__ void iterators(float *v) {
  cub::TransformInputIterator<float, Half, cub::CountingInputIterator<int>> halves(
      cub::CountingInputIterator<int>(1), Half());
  cub::ConstantInputIterator<float, int> ones(1.0f);
  cub::DiscardOutputIterator<>::self_type nowhere = 4;
  nowhere[(nowhere + 2) - nowhere] = 1;
  *nowhere = *v = halves[3] + ones[2];
}

void interfaces(std::ostream &out, int *data) {
  cub::CountingInputIterator<long long, int> numbers(3);
  cub::ConstantInputIterator<int2> pairs(make_int2(1, 2));
  cub::TransformInputIterator<float, Half, int *> halves(data, Half());
  decltype(pairs)::pointer pair = pairs.operator->();
  out << numbers + (1LL << 40) << halves - 1 << cub::ConstantInputIterator<int>(pair->x) << cub::DiscardOutputIterator<>();
  decltype(thrust::not1(Half()))::result_type isZero = halves[numbers - numbers] == 0;
  out << isZero;
}

__global__ void votes(int *v) {
  cub::CTA_SYNC();
  cub::WARP_SYNC(~0u);
  v[cub::LaneId()] = cub::CTA_SYNC_AND(*v) + cub::CTA_SYNC_OR(*v);
  v[0] = cub::WARP_ANY(*v, ~0u) + cub::WARP_ALL(*v, ~0u) + cub::WARP_BALLOT(*v, ~0u);
}

__device__ int imported(int a, int b) {
  using cub::Max;
  using cub::Sum;
  using cub::LaneId;
  return Max()(Sum()(a, b), b) + LaneId();
}

using thrust::binary_function;
struct Both : binary_function<int, int, int> {
  typedef binary_function<int, int, int> Base;
  Both() : Base() {}
};

struct Scale : thrust::unary_function<float, float> {
  Scale() : thrust::unary_function<float, float>() {}
};

__global__ void limits(float *v, unsigned *word) {
  *v = cub::FpLimits<float>::Lowest() + cub::FpLimits<float>::Max();
  if (cub::SHFL_IDX_SYNC(*word, 0, ~0u))
    cub::ThreadTrap();
}
