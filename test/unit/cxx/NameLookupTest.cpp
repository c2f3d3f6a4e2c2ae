#include "test/unit/cxx/Snippet.h"

namespace cudamigrate::cxx {
namespace {

/// Each '@' marks a use of a changed toolkit name, and there is no other.
void expectUses(const Snippet &S, StringRef Code) {
  std::vector<TokenIndex> Found;
  for (const Use &Each : S.unit().uses())
    Found.push_back(Each.Name);
  EXPECT_EQ(Found, S.points()) << Code.str();
}

TEST(NameLookup, TellsTheToolkitsNames) {
  // clang-format off
  for (const char *Code : {
    "int a = @cudaThreadExit(), b = ::@cudaThreadExit();",
    "int a = own::cudaThreadExit() + api.cudaThreadExit();",
    "int cudaThreadExit(); int a = cudaThreadExit();",
    "#define cudaThreadExit cudaDeviceReset\nint a = cudaThreadExit();",
    "void f() { int cudaThreadExit; } int a = @cudaThreadExit();",
    "cub::@Max a; other::Max b; Max c;",
    "namespace x = cub; namespace y = x; y::@Max a;",
    "namespace x = y; namespace y = x; using namespace cub; x::Max a;",
    "void f() { using namespace cub; @Max a; } Max b;",
    "#define NS ::cub\nNS::@Max a;",
    "#define GPU(n) cuda##n\nint a = @GPU(ThreadExit)(), b = GPU(Free)(0);",
    "#define QUOTE(x) #x\nauto a = QUOTE(cudaThreadExit());",
    "__device__ float f() { return @saturate(1); } float g() { return saturate(1); }",
    "__device__ float2 saturate(const float2 &v) { return {@saturate(v.x), 0}; } __device__ void f(float2 v) { saturate(v); }",
    "namespace own { int saturate(Hue); } __device__ void f(float4 *v, Pixel p) { @saturate(v[0].x); saturate(p.x); }",
    "struct float2 { float2(float); }; __device__ int saturate(float2 v); __device__ void f(float x) { saturate(x); }",
    "int f(cudaDeviceProp p) { return p.@clockRate; }",
    "struct Cpu { int clockRate; }; int f(Cpu p) { return p.clockRate; }",
    "#ifndef CUDA_COMPAT_Most\n#define CUDA_COMPAT_Most\n#undef Most\n#endif\n#define Most cub::Max\n#define Least cub::@Min",
    "#define CUDA_COMPAT_Most 1\n#define Most cub::@Max",
  })
    expectUses(Snippet(Code), Code);
  // clang-format on
}

TEST(NameLookup, ReadsHeaders) {
  StringRef Code = "#include \"own.h\"\nint a = cudaThreadExit() + "
                   "@GPU(ThreadSynchronize)();";
  expectUses(Snippet(Code, "int cudaThreadExit();\n#define GPU(n) cuda##n"),
             Code);
}

TEST(NameLookup, Doubts) {
  // clang-format off
  expectEach<std::string>({
    {"int a = cudaThreadExit();", ""},
    {"#ifdef S\nint cudaThreadExit();\n#endif\nint a = cudaThreadExit();", "the project supplies it behind a switch that may be off"},
    {"#define A cudaThreadExit()\n#define B A", "no code compiled here expands the macro 'A'"},
    {"#define A cudaThreadExit() + B\n#define B A\nint a = B;", ""},
    {"#include <other.h>\n__device__ float f() { return saturate(1); }", "a header outside the project may declare it"},
  }, [](const Snippet &S) {
    return S.unit().uses().empty() ? "no use" : S.unit().uses().front().Doubt;
  });
  // clang-format on
}

} // namespace
} // namespace cudamigrate::cxx
