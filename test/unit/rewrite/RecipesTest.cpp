#include "test/unit/rewrite/Scratch.h"
#include <gmock/gmock.h>

namespace cudamigrate::rewrite {
namespace {

using testing::HasSubstr;
using testing::Not;

enum class Offer : std::uint8_t { Safe, Unsafe, None };
using enum Offer;

struct Fixed {
  const char *Text;
  Offer Level;
  /// What the fix writes; without a fix, what stays.
  const char *Result;
  Release From = {12, 0};
  Release To = {13, 0};
};

/// Each case is the text between \p Before and \p After.
void expectFixes(StringRef Before, StringRef After,
                 std::initializer_list<Fixed> Cases) {
  for (const Fixed &Each : Cases) {
    SCOPED_TRACE(Each.Text);
    Scratch Project((Before + Each.Text + After).str(), Each.From, Each.To);
    if (Each.Level == Unsafe) {
      EXPECT_THAT(Project.fixed(), Not(HasSubstr(Each.Result)));
    }
    EXPECT_THAT(Project.fixed(Each.Level != Safe), HasSubstr(Each.Result));
  }
}

TEST(Recipes, Renames) {
  expectFixes(
      "", "",
      {{"void f() { cudaThreadExit(); }", Safe, "{ cudaDeviceReset(); }"},
       {"namespace n { void cudaDeviceReset() { cudaThreadExit(); } }", Unsafe,
        "{ ::cudaDeviceReset(); }"},
       {"void cudaDeviceReset() { cudaThreadExit(); }", None,
        "{ cudaThreadExit(); }"},
       {"#define M(c) (puts(#c), c)\nvoid f() { M(cudaThreadExit()); }", Safe,
        "#define cudaThreadExit cudaDeviceReset"},
       {"#define S(c) puts(#c)\n#define M(c) (S(c), c)\n"
        "void f() { M(cudaThreadExit()); }",
        Unsafe, "#define cudaThreadExit cudaDeviceReset"},
       {"#ifdef __HIPCC__\n#endif\nvoid f() {\n  cudaThreadExit();\n}", Safe,
        "#if defined(CUDART_VERSION) && CUDART_VERSION >= 13000\n"
        "  cudaDeviceReset();\n#else\n  cudaThreadExit();\n#endif"},
       {"void f() {\n  cudaEventElapsedTime_v2(0, 0, 0);\n}",
        Safe,
        "#else\n  cudaEventElapsedTime_v2(0, 0, 0);",
        {12, 9}},
       {"__device__ int f(float x) { return float2int(x, cudaRoundPosInf); }",
        Safe,
        "__float2int_ru(x)",
        {11, 8}},
       {"#include <cudaTypedefs.h>\nPFN_cuInit init;", Safe,
        "PFN_cuInit_v2000 init"},
       {"double4 a = make_double4(0, 0, 0, 0);", Unsafe,
        "double4_16a a = make_double4_16a("}});
}

TEST(Recipes, Calls) {
  expectFixes(
      "#include <cuda.h>\nvoid f(int d) {\n", "\n}",
      {{"cuCtxCreate(0, 0, d);", Safe, "#else\ncuCtxCreate(0, 0, d);", {12, 9}},
       {"cuCtxCreate(0, 0, d);",
        Safe,
        "{\ncuCtxCreate(0, NULL, 0, d);",
        {13, 0}},
       {"if (cuCtxCreate(0, 0, d)) return;", Safe,
        "cuCtxCreateCompat(0, 0, d)"},
       {"cudaMemPrefetchAsync(0, 4, d++);", Safe,
        "cudaMemPrefetchAsync(0, 4, locationOf(d++), 0, 0)"},
       {"int cuCtxCreateCompat;\nif (cuCtxCreate(0, 0, d)) return;", Safe,
        "cuCtxCreateCompat2(0, 0, d)"},
       {"cuGraphInstantiate(0, 0, 0, 0, d++);",
        Unsafe,
        "cuGraphInstantiateCompat(0, 0, 0, 0, d++)",
        {11, 8}},
       {"cudaMemcpyBatchAsync(0, 0, 0, 0, 0, 0, 0, next(), 0);",
        None,
        "{\ncudaMemcpyBatchAsync(0, 0, 0, 0, 0, 0, 0, next(), 0);",
        {12, 9}},
       {"#define M(c) (puts(#c), c)\nM(cuCtxCreate(0, 0, d));", Unsafe,
        "cuCtxCreate(0, NULL, 0, d)"}});
}

TEST(Recipes, TrailingArguments) {
  expectFixes("#include <cub/cub.cuh>\nvoid f(size_t n, bool b) {\n"
              "cub::DeviceReduce::Sum(0, n, i, o, 1, s, ",
              ");\n}",
              {{"false", Safe, "1, s);", {11, 8}},
               {"b", Safe, "1, s);"},
               {"b", Unsafe, "1, s);", {11, 8}},
               {"b = true", Unsafe, "1, s);"}});
}

TEST(Recipes, VariablesThatOnlyADeletedArgumentRead) {
#define SUM "cub::DeviceReduce::Sum(0, n, i, o, 1, s"
  expectFixes("#include <cub/cub.cuh>\nvoid f(size_t n, bool b) {\n", "\n}",
              {{SUM ", b);", Safe, "{\n(void)b;\n" SUM ");"},
               {SUM ", b);\n" SUM ", b);", Safe, "{\n(void)b;\n" SUM ");"},
               {SUM ", b);\ng(b);", Safe, "{\n" SUM ");"},
               {"if (n)\n" SUM ", b);", Unsafe, "if (n)\n" SUM ");"}});
#undef SUM
}

TEST(Recipes, VariablesThatOnlyAGuardedBranchReads) {
  expectFixes(
      "#include <cufft.h>\nvoid f(cufftResult r, int v) {\ng(r);\n", "\n}",
      {{"if (r == CUFFT_PARSE_ERROR) g(v);", Safe, "#define CUFFT_PARSE_ERROR"},
       {"if (r == CUFFT_PARSE_ERROR) g(v);\ng(0);\n"
        "if (r == CUFFT_LICENSE_ERROR) g(v);",
        Safe, "#define CUFFT_PARSE_ERROR"},
       {"if (r == CUFFT_PARSE_ERROR) g(v);\ng(v);", Safe,
        "#if CUFFT_VER_MAJOR < 12\nif (r"}});
  expectFixes("#include <cuda.h>\nvoid f(int t) {\n", "\n}",
              {{"if (t == CU_TARGET_COMPUTE_20) g();",
                Unsafe,
                "#if CUDA_VERSION < 12000",
                {11, 8}}});
}

TEST(Recipes, CallsThroughAPointerThatAMacroDeclares) {
  expectFixes("#include <cuda.h>\n#define DECLARE(f) decltype(&::f) f;\n"
              "namespace n {\nDECLARE(cuMemAdvise)\nvoid f(int d) {\n",
              "\n}\n}",
              {{"cuMemAdvise(0, 1, a, d);", Unsafe,
                "\ncuMemAdvise(0, 1, a, locationOf(d));"},
               {"end:\ngoto end;\ncuMemAdvise(0, 1, a, d);", Unsafe,
                "\ncuMemAdvise(0, 1, a, cuMemLocationCompat(d));"},
               {"if (cuMemAdvise(0, 1, a, d)) g();", Unsafe,
                "if (cuMemAdviseCompat("}});
}

TEST(Recipes, DefaultStreamIsSpelledAsTheFileSpellsNull) {
  expectFixes("void f(void *p) { cudaMemPrefetchAsync(p, 1, 2); }\n", "",
              {{"", Safe, "(p, 1, 2, 0)"},
               {"int *q = nullptr;", Safe, "(p, 1, 2, nullptr)"}});
}

TEST(Recipes, HelperPrecedesAConditionThatNeedsIt) {
  expectFixes(
      "#define TILE CUB_MAX(1, 2)\n#include <cub/cub.cuh>\n",
      "\n#include <vector>\n#endif\nint tile = TILE;",
      {{"#if TILE > 1", Safe, "compat.h\"\n#if TILE"},
       {"#if A\n#include <map>\n#elif TILE > 1", Safe, "compat.h\"\n#if A"},
       {"#if defined(TILE)", Safe, "cub.cuh>\n#if defined(TILE)"}});
}

TEST(Recipes, NewHeadersBringNoMoreThanTheOld) {
  expectFixes(
      "--- ", "",
      {{"a.cpp\n#include <surface_functions.h> // why", Safe,
        "#ifdef __CUDACC__\n#include <cuda_runtime.h>\n#endif // why"},
       {"a.c\n#include <nvToolsExt.h>", Safe,
        "__has_include(<nvToolsExt.h>)\n#include <nvToolsExt.h>\n#else\n"
        "#include <nvtx3/nvToolsExt.h>\n#endif"},
       {"a.c\n#include <nvToolsExt.h>",
        Safe,
        "a.c\n#include <nvtx3/nvToolsExt.h>",
        {12, 9}},
       {"a.c\n#include <nvToolsExt.h>\nstatic int link(int a) { return a; }",
        None, "a.c\n#include <nvToolsExt.h>"},
       {"a.cpp\n#include <nvToolsExt.h>\nstatic int link(int a) { return a; }",
        None, "a.cpp\n#include <nvToolsExt.h>"},
       {"a.cpp\n#include <nvToolsExt.h>\n#if "
        "__has_include(<nvToolsExtCuda.h>)\n"
        "#include <nvToolsExtCuda.h>\n#endif",
        Safe, "(<nvtx3/nvToolsExtCuda.h>)\n#include <nvtx3/nvToolsExtCuda.h>"},
       {"a.cu\n#include <nvToolsExt.h>\n#if CUDART_VERSION < 12090\n"
        "#include <nvToolsExtCuda.h>\n#endif",
        Safe, "<nvtx3/nvToolsExtCuda.h>"},
       {"a.cpp\n#include <nvToolsExt.h>\nbool sync = true;", None,
        "a.cpp\n#include <nvToolsExt.h>"}});
}

TEST(Recipes, Fields) {
  expectFixes(
      "void show(const cudaDeviceProp &); void pick(cudaDeviceProp &);\n"
      "int f(int d, cudaDeviceProp given) {\n"
      "cudaDeviceProp p;\ncudaGetDeviceProperties(&p, d);\n",
      "\nreturn p.clockRate;\n}",
      {{"", Safe, "return clockRate;"},
       {"show(p);", Safe, "return clockRate;"},
       {"p.clockRate /= 2;", Safe, "\nclockRate /= 2;\nreturn clockRate;"},
       {"int clockRate;", Safe, "return pClockRate;"},
       {"if (d) cudaGetDeviceProperties(&p, 0);", Safe, "clockRateCompat(p);"},
       {"assert(!cudaGetDeviceProperties(&p, 0));", Safe,
        "clockRateCompat(p);"},
       {"cudaDeviceProp q;\ncudaGetDeviceProperties(&q, 1);\np = q;", Safe,
        "clockRateCompat(p);"},
       {"p = given;", Unsafe, "clockRateCompat(p);"},
       {"pick(p);", Unsafe, "clockRateCompat(p);"},
       {"auto &r = p;", Unsafe, "clockRateCompat(p);"},
       {"#define NEXT cudaGetDeviceProperties(&p, 1)\nNEXT;", Unsafe,
        "clockRateCompat(p);"},
       {"p.clockRate = 1;\nshow(p);", None, "p.clockRate = 1;"},
       {"d = given.deviceOverlap;", Safe, "(given.asyncEngineCount ? 1 : 0)"},
       {"p.deviceOverlap = 0;\nif (given.deviceOverlap) {}", Unsafe,
        "given.asyncEngineCount"},
       {"d = p.cooperativeMultiDeviceLaunch;", Unsafe,
        "cooperativeMultiDeviceLaunchCompat(p)"}});
}

TEST(Recipes, Enumerators) {
  constexpr const char *Restored = "#define CUFFT_PARSE_ERROR";
  expectFixes(
      "#include <cufft.h>\n#define CASE(e) case e: return 1\n"
      "#define TEST(e) if (r == e) return 1\n#define FAIL(e) return e\n"
      "int f(cufftResult r) {\n",
      "\nreturn 0;\n}",
      {{"switch (r) {\ncase CUFFT_PARSE_ERROR: return 1;\n}", Safe,
        "< 12\ncase CUFFT_PARSE_ERROR: return 1;\n#endif"},
       {"switch (r) {\ncase CUFFT_PARSE_ERROR:\nint k; break;\ndefault: k = "
        "1;}",
        Safe, "< 12\ncase CUFFT_PARSE_ERROR:\n#endif"},
       {"switch (r) {\nCASE(CUFFT_SUCCESS);\nCASE(CUFFT_PARSE_ERROR);\n}", Safe,
        "< 12\nCASE(CUFFT_PARSE_ERROR);\n#endif"},
       {"TEST(CUFFT_PARSE_ERROR);\nTEST(CUFFT_SUCCESS);", Safe,
        "< 12\nTEST(CUFFT_PARSE_ERROR);"},
       {"TEST(CUFFT_PARSE_ERROR);", Safe, Restored},
       {"switch (r) { default: if (r) FAIL(CUFFT_PARSE_ERROR); }", Safe,
        Restored},
       {"if (r == CUFFT_PARSE_ERROR) FAIL(1)\ng();", Safe, Restored},
       {"if (r == CUFFT_PARSE_ERROR) g();\n}\n--- other.cu\n#include "
        "<cufft.h>\n"
        "int h() {\nreturn CUFFT_PARSE_ERROR;",
        Safe, "{\nif (r == CUFFT_PARSE_ERROR) g();"}});
}

TEST(Recipes, EnumeratorsThatANumberMayBecome) {
  constexpr const char *Restored = "#define CUFFT_PARSE_ERROR";
  expectFixes(
      "#include <cufft.h>\nint f(cufftResult r) {\n"
      "switch (r) {\ncase CUFFT_PARSE_ERROR: return 1;\n}\nreturn 0;\n}\n",
      "",
      {{"int g() { return f(CUFFT_SUCCESS); }", Safe, "< 12\ncase"},
       {"int g(int n) { return f(decltype(CUFFT_SUCCESS)(n)); }", Safe,
        Restored},
       {"int g(int n) { return f((cufftResult)-n); }", Safe, Restored},
       {"#define AS(T, n) (T)(n)\nint g(int n) { return f(AS(cufftResult, n)); "
        "}",
        Safe, Restored},
       {"template <class T> void set(T &to, int n) { to = T(n); }\n"
        "int g(int n) { cufftResult r; set(r, n); return f(r); }",
        Safe, Restored}});
}

TEST(Recipes, NewTextStaysApartFromItsNeighbours) {
  expectFixes(
      "#include <cub/cub.cuh>\n#include <thrust/tuple.h>\n", "",
      {{"void f(cub::Sum={});", Safe, "plus<> ={}", {12, 9}},
       {"struct S:cub::Sum {};", Safe, "S: ::cuda::std::plus<>", {12, 9}},
       {"int f(thrust::tuple<int> *t) { return(*t).get<0>(); }", Safe,
        "return thrust::get<0>"}});
}

TEST(Recipes, WhatOnlyAGuardedCaseUses) {
  constexpr const char *Restored = "#define CUFFT_PARSE_ERROR";
  expectFixes(
      "#include <cufft.h>\n#define SAY fputs(\"a\", out)\n", "\nbreak;\n}\n}\n",
      {{"void f(cufftResult r, FILE *out) {\nswitch (r) {\ncase "
        "CUFFT_PARSE_ERROR: SAY;",
        Safe, Restored},
       {"void f(cufftResult r, FILE *out) {\nSAY;\nswitch (r) {\ncase "
        "CUFFT_PARSE_ERROR: SAY;",
        Safe, "< 12\ncase"},
       {"void f(cufftResult r) {\nauto [a, b] = g();\nswitch (r) {\ncase "
        "CUFFT_PARSE_ERROR: h(a, b);",
        Safe, Restored},
       {"class C { int line; void f(cufftResult r); };\nvoid C::f(cufftResult "
        "r) {\nswitch (r) {\ncase CUFFT_PARSE_ERROR: h(line);",
        Safe, Restored},
       {"struct C { int line; void f(cufftResult r); };\nvoid C::f(cufftResult "
        "r) {\nswitch (r) {\ncase CUFFT_PARSE_ERROR: h(line);",
        Safe, "< 12\ncase"},
       {"template <int N> struct K { static int id; };\ntemplate <int N> int "
        "K<N>::id = next();\nvoid f(cufftResult r) {\nswitch (r) {\ncase "
        "CUFFT_PARSE_ERROR: h(K<1>::id);",
        Safe, Restored}});
}

TEST(Recipes, OtherWaysToAField) {
  expectFixes(
      "cudaDeviceProp prop;\nvoid f() {\ncudaDeviceProp "
      "prop;\ncudaGetDeviceProperties(&prop, 0);\n",
      "\n}",
      {{"prop.clockRate /= 2;\nint n = ::prop.clockRate;", Unsafe,
        "clockRateCompat(::prop)"},
       {"const int &last = prop.clockRate;\ncudaGetDeviceProperties(&prop, "
        "last);",
        Unsafe, "last = clockRateCompat(prop)"},
       {"memset(prop.name, 0, sizeof prop);\nint n = prop.clockRate;", Unsafe,
        "n = clockRateCompat(prop)"},
       {"memset(prop.name, 0, sizeof prop.name);\nint n = prop.clockRate;",
        Safe, "n = clockRate;"},
       {"Sum operator&&(Sum, int);\nSum s = none && prop.deviceOverlap && 1;",
        Safe, "(prop.asyncEngineCount ? 1 : 0)"}});
}

TEST(Recipes, TuplesThatMayBeTemporary) {
  expectFixes(
      "#include <thrust/tuple.h>\nusing Pair = thrust::tuple<int, int>;\n", "",
      {{"struct Row { Pair cells; };\nRow g();\nint f() { return "
        "g().cells.get<0>(); }",
        Unsafe, "get<0>(g().cells)"},
       {"int f(Pair p) {\n#define p Pair(p)\nreturn p.get<0>(); }", Unsafe,
        "get<0>(p)"},
       {"template <class T> struct It { T operator*(); };\nint f(It<Pair> it) "
        "{ return (*it).get<0>(); }",
        Unsafe, "get<0>((*it))"},
       {"template <class T> struct It { T operator[](int); };\nint f(It<Pair> "
        "it) { return it[1].get<0>(); }",
        Unsafe, "get<0>(it[1])"},
       {"template <class T> struct It { T operator*(); };\nint f(Pair *all) { "
        "return all[1].get<0>(); }",
        Safe, "get<0>(all[1])"}});
}

TEST(Recipes, WhatAStandInMustKeep) {
  constexpr const char *StandIn = "F : ThrustUnaryFunctionCompat";
  expectFixes(
      "#include <thrust/functional.h>\n", "",
      {{"typedef int V;\nstruct F : thrust::unary_function<float, V> { typedef "
        "float V; V operator()(float); };",
        Unsafe, StandIn},
       {"struct F : thrust::unary_function<int, int> { int operator()(int); "
        "};\ntemplate <class B> struct G : B { float operator()(float); };",
        Unsafe, StandIn},
       {"namespace app { namespace thrust {} namespace lib = "
        "::thrust;\nlib::identity<int> same; }",
        Safe, "::ThrustIdentityCompat<int> same"},
       {"auto n = thrust::not1(odd);", Safe, "Predicate pred;"}});
}

TEST(Recipes, NppThroughAnAlias) {
  constexpr const char *Defined = "#define nppsZero_32f(...)";
  expectFixes("#include <npp.h>\n#define ZERO nppsZero_32f\n", "",
              {{"void f(float *p) { ZERO(p, 4); }", Safe, Defined},
               {"void f() { ZERO(on(1), 4); }", Unsafe, Defined}});
}

TEST(Recipes, LibraryNames) {
  expectFixes(
      "#include <cub/cub.cuh>\n", "",
      {{"cub::Sum op;", Safe, "::cuda::std::plus<> op;", {12, 9}},
       {"cub::Sum op;", Safe, "CubSumCompat op;", {12, 8}},
       {"cub::Max op;", Safe, "::cuda::maximum<> op;", {12, 9}},
       {"cub::Max op;", Safe, "CubMaxCompat op;", {12, 9}, {13, 2}},
       {"#ifdef __HIPCC__\n#endif\ncub::Sum op;",
        Safe,
        "#define CubSumCompat cub::Sum",
        {12, 9}},
       {"::cub::Int2Type<1> one;", Safe, "::CubInt2TypeCompat<1> one;"},
       {"using cub::Max;", Safe, "using Max = CubMaxCompat;"},
       {"using cub::Int2Type;\nInt2Type<1> one;", Safe,
        "compat.h\"\nCubInt2TypeCompat<1> one;"},
       {"template <> struct cub::FpLimits<X> {};", None, "cub::FpLimits<X>"},
       {"int most = CUB_MAX(1, 2);", Safe, "#define CUB_MAX(left, right)"},
       {"#include <thrust/tuple.h>\n"
        "int f(thrust::tuple<int> *t) { return t->get<0>(); }",
        Safe, "thrust::get<0>(*t)"}});
}

TEST(Recipes, FunctorBases) {
  constexpr const char *StandIn = "F : ThrustUnaryFunctionCompat<int, int>";
  expectFixes(
      "#include <thrust/functional.h>\n"
      "struct F : thrust::unary_function<int, int> { ",
      " };",
      {{"int operator()(int);", Safe, "struct F { int"},
       {"F(int); int k; int operator()(int);", Safe, "struct F { F(int);"},
       {"int k; int operator()(int);", Safe, StandIn},
       {"result_type operator()(int);", Safe, StandIn},
       {"bool operator()(int);", Unsafe, StandIn},
       {"unsigned int operator()(int);", Unsafe, StandIn},
       {"", Unsafe, StandIn}});
  expectFixes("#include <thrust/functional.h>\n"
              "struct F : thrust::unary_function<int, int> {\n"
              "int operator()(int); };\n",
              "",
              {{"void g(int *a) { for_each(a, a, F()); }", Safe, StandIn},
               {"void g(int *a) { apply(a, F()); }", Safe, "struct F {"}});
}

TEST(Recipes, FunctorBasesInADirectoryThatMayBeCopied) {
  constexpr const char *Kept = "F : ThrustUnaryFunctionCompat<int, int>";
  expectFixes("#include \"api/f.h\"\n--- api/f.h\n"
              "#include <thrust/functional.h>\n"
              "struct F : thrust::unary_function<int, int> {\n"
              "int operator()(int); };\n",
              "",
              {{"--- CMakeLists.txt\nexport_dir(api)", Safe, Kept},
               {"--- CMakeLists.txt\nset(D api)\nship(${D})", Safe, Kept},
               {"--- Makefile\nall:\n\tship api/", Safe, Kept},
               {"--- CMakeLists.txt\ninclude_directories(api)", Safe, "F {"},
               {"--- Makefile\nall:\n\tnvcc -I api main.cu", Safe, "F {"}});
}

TEST(Recipes, Headers) {
  expectFixes(
      "", "",
      {{"#include <surface_functions.h>", Safe, "#include <cuda_runtime.h>"},
       {"#include <cub/iterator/counting_input_iterator.cuh>", Safe,
        "#include <cub/version.cuh>\n#if CUB_VERSION >= 300000\n"
        "#include <thrust/iterator/counting_iterator.h>\n#else\n"},
       {"#include <cub/iterator/counting_input_iterator.cuh>",
        Safe,
        "main.cu\n#include <thrust/iterator/counting_iterator.h>",
        {13, 0}},
       {"#include <nvToolsExt.h>\n#include <nvToolsExt.h>\nint x;", Safe,
        "#include <nvtx3/nvToolsExt.h>\nint x;"}});
}

TEST(Recipes, FunctionsThatTheProjectFakes) {
  expectFixes(
      "#include <cuda_runtime.h>\nint f(const cudaDeviceProp &given) {\n"
      "cudaDeviceProp p;\ncudaGetDeviceProperties(&p, 0);\ncudaThreadExit();\n"
      "return p.clockRate + given.memoryClockRate;\n}\n--- fake.c\n",
      "",
      {{"int cudaGetDeviceProperties() {}", None,
        "p.clockRate + given.memoryClockRate"},
       {"int cudaGetDeviceProperties() {}\nint cudaDeviceGetAttribute() {}",
        Unsafe, "return clockRate"},
       {"static int cudaGetDeviceProperties() {}", Unsafe, "return clockRate"},
       {"int __wrap_cudaThreadExit() {}", None, "\ncudaThreadExit();"},
       {"int __wrap_cudaThreadExit() {}\nint __wrap_cudaDeviceReset() {}",
        Unsafe, "\ncudaDeviceReset();"}});
  expectFixes(
      "#include <nvToolsExt.h>\nvoid f() { nvtxRangePop(); }\n--- stubs.c\n",
      "",
      {{"int nvtxRangePop(void) { return 0; }", None, "<nvToolsExt.h>"},
       {"static int nvtxRangePop(void) { return 0; }", Unsafe,
        "<nvtx3/nvToolsExt.h>"}});
}

TEST(Recipes, EnumeratorsWhoseAbsenceShows) {
  constexpr const char *Restored = "#define CUFFT_PARSE_ERROR";
  expectFixes(
      "#include <cufft.h>\nint f(cufftResult r) {\n", "\n}",
      {{"switch (r) {\ncase 1: g(); [[fallthrough]];\ncase CUFFT_PARSE_ERROR: "
        "return 1;\n}",
        Safe, Restored},
       {"switch (r) {\ncase 1: g(); GO_ON;\ncase CUFFT_PARSE_ERROR: return "
        "1;\n}",
        Safe, Restored},
       {"#define ON() [[fallthrough]]\nswitch (r) {\ncase 1: g(); ON();\n"
        "case CUFFT_PARSE_ERROR: return 1;\n}",
        Safe, Restored},
       {"switch ((cufftResult)g()) {\ncase CUFFT_PARSE_ERROR: return 1;\n}",
        Safe, Restored},
       {"int t[] = {\n[0] = 1,\n[CUFFT_PARSE_ERROR] = 2,\n};", Safe, Restored},
       {"std::map<int, int> t = {\n{0, 1},\n{CUFFT_PARSE_ERROR, "
        "2},\n};\nreturn t.size();",
        Safe, Restored},
       {"std::map<int, int> t = {\n{0, 1},\n{CUFFT_PARSE_ERROR, "
        "2},\n};\nreturn t.at(r);",
        Safe, "< 12\n{CUFFT_PARSE_ERROR, 2},\n#endif"}});
}

TEST(Recipes, NamesOfTheProject) {
  expectFixes(
      "", "",
      {{"int clockRate;\nint f() {\ncudaDeviceProp "
        "p;\ncudaGetDeviceProperties(&p, 0);\nreturn p.clockRate;\n}",
        Safe, "return pClockRate;"},
       {"#include <cub/cub.cuh>\n#define L 4\n#define N 4\n#include "
        "<vector>\ncub::Max op;",
        Safe,
        "<vector>\n\n#pragma push_macro(\"L\")\n#undef L\n#include "
        "\"cuda_version_compat.h\"\n#pragma pop_macro(\"L\")\n"},
       {"#define advice 1\nvoid f(int d) { cudaMemAdvise(0, 0, a, d); }", Safe,
        "#undef advice\n#include"},
       {"#define V 1\n#pragma push_macro(\"V\")\n#undef V\n#pragma "
        "pop_macro(\"V\")\n#if V\nvoid f() { cudaThreadExit(); }\n#endif",
        Safe, "cudaDeviceReset"},
       {"#include <cub/cub.cuh>\nvoid f(cub::Sum);\nvoid f(cuda::std::plus<>);",
        Safe, "struct CubSumCompat : ::cuda::std::plus<> {};"},
       {"#include <cub/cub.cuh>\nvoid f(cub::Sum);\n"
        "struct MyCompat : cuda::std::plus<> {};",
        Safe, "struct CubSumCompat : ::cuda::std::plus<> {};"},
       {"#include <cub/cub.cuh>\nvoid f(cub::Sum);\nauto g = "
        "cuda::std::plus<>();",
        Safe, "using CubSumCompat ="}});
}

TEST(Recipes, WhatTheOldCodeBroughtAlong) {
  expectFixes(
      "#include <thrust/functional.h>\nstruct F : thrust::unary_function<int, "
      "int> { int operator()(int); };\nvoid f(int *p) { ",
      " }",
      {{"count_if(p, p, F());", Safe, "F : ThrustUnaryFunctionCompat"},
       {"F odd; count_if(p, p, odd);", Safe, "F : ThrustUnaryFunctionCompat"},
       {"std::count_if(p, p, F());", Safe, "struct F { int"}});
  expectFixes(
      "#include <cub/iterator/counting_input_iterator.cuh>\n", "",
      {{"cub::CountingInputIterator<int> i = 0;", Safe,
        "counting_iterator.h>\n#else"},
       {"cub::NullType none;", Safe, "#include <cub/cub.cuh>\n#else"},
       {"void f() { std::cout << 1; }", Safe, "#include <iostream>\n#else"}});
}

TEST(Recipes, ChainedTupleMembers) {
  expectFixes("#include <thrust/tuple.h>\nint "
              "f(thrust::tuple<thrust::tuple<int, int>> t) {\nreturn ",
              ";\n}",
              {{"t.get<0>().get<1>()", Safe,
                "return thrust::get<1>(thrust::get<0>(t));"}});
}

TEST(Recipes, PlacesThatNoHeaderReaches) {
  expectFixes("--- a.c\n#include <cuda_runtime_api.h>\n",
              "void f(int d) { cudaMemAdvise(0, 0, 0, d); }",
              {{"inline ", Unsafe, "{ cudaMemAdviseCompat(0"},
               {"static inline ", Safe, "{ cudaMemAdviseCompat(0"}});
  expectFixes(
      "#include <vector>\nvoid f(int d) { cudaMemAdvise(0, 0, a, d); }\n--- "
      "Makefile\ngen/s.cu: main.cu\n\t",
      " $< > $@",
      {{"sed s/d/s/", Unsafe, "<vector>\n\n#if defined(CUDART_VERSION)"},
       {"nvcc -E", Safe, "<vector>\n#include \"cuda_version_compat.h\""}});
}

} // namespace
} // namespace cudamigrate::rewrite
