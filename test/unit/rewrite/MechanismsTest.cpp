#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/Helpers.h"
#include "checks/rewrite/Insertion.h"
#include "checks/rewrite/Lines.h"
#include "checks/rewrite/MacroArguments.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/OtherBuilds.h"
#include "checks/rewrite/Placement.h"
#include "checks/rewrite/Shipping.h"
#include "checks/rewrite/Statements.h"
#include "checks/rewrite/ToolkitNames.h"
#include "test/unit/rewrite/Scratch.h"
#include "llvm/Support/Path.h"
#include <gtest/gtest.h>

namespace cudamigrate::rewrite {
namespace {

template <typename T> struct Case {
  const char *Text;
  T Answer;
};

template <typename T, typename Question>
void expectAnswers(Question Ask, std::initializer_list<Case<T>> Cases) {
  for (const Case<T> &Each : Cases) {
    Scratch Project(Each.Text);
    EXPECT_EQ(Ask(Project), Each.Answer) << Each.Text;
  }
}

std::string orRefusal(Expected<std::string> Result) {
  return llvm::expectedToOptional(std::move(Result)).value_or("refused");
}

TEST(Statements, EndWhereTheyCertainlyDo) {
  expectAnswers<std::string>(
      [](Scratch &Project) {
        const TokenStream &Tokens = Project.unit().tokens();
        TokenIndex End = statementEnd(Tokens, Project.mark());
        return End == NoToken ? "" : oneLine(Tokens, {Project.mark(), End + 1});
      },
      {{"^a(); b();", "a();"},
       {"^if (x) a(); else b(); c();", "if (x) a(); else b();"},
       {"^if (x) if (y) a(); else b(); c();", "if (x) if (y) a(); else b();"},
       {"if (x) ^while (y) a(); else b();", "while (y) a();"},
       {"^do { a(); } while (x); b();", "do { a(); } while (x);"},
       {"^if (x) BAIL(1) b();", ""},
       {"^if (x) BAIL b();", ""},
       {"^EACH(x) { a(); } b();", ""},
       {"^try { a(); } catch (...) {} b();", ""}});
}

TEST(Macros, QuoteTheirArguments) {
  expectAnswers<Quoted>(
      [](Scratch &Project) { return quoting(Project.unit(), Project.mark()); },
      {{"f(^x);", Quoted::No},
       {"#define M(a) a\nM(^x);", Quoted::No},
       {"#define M(a) f(#a, a)\nM(g(1, ^x));", Quoted::AsWritten},
       {"#define M(a, b) f(#a, b)\nM(y, ^x);", Quoted::No},
       {"#define M(...) f(#__VA_ARGS__)\nM(y, ^x);", Quoted::AsWritten},
       {"#define M(a) p_##a\nM(^x);", Quoted::AsWritten},
       {"#define M(a) p_##a\nM(f(^x));", Quoted::No},
       {"#define M(a, ...) f(a, ##__VA_ARGS__)\nM(y, ^x);", Quoted::No},
       {"#define S(a) #a\n#define M(a) S(a)\nM(^x);", Quoted::Expanded},
       {"#define M(a) check(a, #a, __LINE__)\nM(^x);", Quoted::No},
       {"#define M(a) if (a) fail(#a)\nM(^x);", Quoted::No},
       {"#define M(a) M(a)\nM(^x);", Quoted::No}});
}

TEST(Macros, EvaluateTheirArguments) {
  expectAnswers<bool>(
      [](Scratch &Project) {
        return isAlwaysEvaluated(Project.unit(), Project.mark());
      },
      {{"void f() { ^x(); }", true},
       {"void check(int); void f() { check(^x()); }", true},
       {"void f() { assert(^x()); }", false},
       {"#define M(a) do { int e = (a); } while (0)\nM(^x());", true},
       {"#define M(a) if ((a) != 0) abort()\nM(^x());", true},
       {"#define M(a) if (on) (a)\nM(^x());", false},
       {"#define M(a) ++n; (a)\nM(^x());", false},
       {"#ifdef A\n#define M(a) a\n#else\n#define M(a)\n#endif\nM(^x());",
        false}});
}

TEST(Macros, HideEffects) {
  expectAnswers<bool>(
      [](Scratch &Project) {
        const TokenStream &Tokens = Project.unit().tokens();
        return isFreeOfEffects(Project.unit(), {Project.mark(), Tokens.size()});
      },
      {{"^a[i] + b.c * sizeof(d)", true},
       {"^a == b", true},
       {"^i++", false},
       {"^a += b", false},
       {"^(*next)()", false},
       {"#define ONE 1\n^ONE", true},
       {"#define NEXT i++\n#define DEVICE NEXT\n^DEVICE", false}});
}

TEST(Names, MeanTheToolkits) {
  expectAnswers<std::string>(
      [](Scratch &Project) {
        return orRefusal(
            spellToolkitName(Project.unit(), Project.mark(), "cudaFree"));
      },
      {{"void f() { ^x(); }", "cudaFree"},
       {"namespace n { void cudaFree() { ^x(); } }", "::cudaFree"},
       {"struct S { void cudaFree(); void f() { ^x(); } };", "::cudaFree"},
       {"void cudaFree() { ^x(); }", "refused"},
       {"#define cudaFree mine\nvoid f() { ^x(); }", "refused"},
       {"#ifdef __HIP_PLATFORM_AMD__\n#define cudaFree hipFree\n#endif\n^x();",
        "cudaFree"}});
}

TEST(Dependents, ShareAUnit) {
  Scratch Project("#include \"a.h\"\n#if 0\n#include \"b.h\"\n#endif\n"
                  "--- a.h\n^x;\n--- b.h\n\n--- other.cu\n#include \"b.h\"");
  std::vector<std::string> Names;
  for (const SourceFile *File : filesCompiledWith(Project.unit()))
    Names.push_back(Project.relative(File->path()));
  EXPECT_EQ(Names, (std::vector<std::string>{"a.h", "main.cu", "b.h"}));
}

TEST(OtherBuilds, PortTheFile) {
  expectAnswers<bool>(
      [](Scratch &Project) {
        return isPorted(Project.unit(), StringRef("cudaFree"));
      },
      {{"^x;", false},
       {"#if A\n#include <hip/hip_runtime.h>\n#endif\n^x;", true},
       {"#ifdef __HIPCC__\n#endif\n#include \"a.h\"\n--- a.h\n^x;", true},
       {"^x;\n--- other.cu\n#include <hip/hip_runtime.h>", false},
       {"^x;\n--- forced.h\n#define cudaFree hipFree", true},
       {"#if !GPU\nint cudaFree(void *);\n#endif\n^x;", true},
       {"^x;\n--- stubs/cuda_runtime.h\nint cudaFree(void *);", true}});
}

TEST(OtherBuilds, LackCuda) {
  expectAnswers<bool>(
      [](Scratch &Project) {
        return servesBuildWithoutCuda(Project.unit(), Project.mark());
      },
      {{"--- a.h\n#define M ^x\n--- a.cpp\n#include \"a.h\"", true},
       {"--- a.h\n#if GPU\n^x;\n#endif\n--- a.cpp\n#include \"a.h\"", true},
       {"--- a.h\n^x;\n--- a.cpp\n#include \"a.h\"", false},
       {"--- a.h\n#define M ^x\n--- a.cu\n#include \"a.h\"", false},
       {"--- a.h\n#include <cuda.h>\n#define M ^x\n--- a.c\n#include \"a.h\"",
        false}});
}

TEST(Shipping, CopiesTheFile) {
  auto Leaves = [](Scratch &Project) {
    const SourceFile &File = Project.unit().file();
    return leavesTheTree(
        Project.unit().index(), File,
        (llvm::sys::path::parent_path(File.path()) + "/new.h").str());
  };
  for (const Case<bool> &Each : std::initializer_list<Case<bool>>{
           {"", false},
           {"add_library(a main.cu api/a.h)", false},
           {"install(FILES api/b.h DESTINATION x)", false},
           {"install(\n  FILES api/a.h DESTINATION x)", true},
           {"# install(FILES api/a.h DESTINATION x)", false},
           {"set(H api/a.h)\nadd_library(a main.cu ${H})", false},
           {"set(H api/a.h)\nbundle(${H})", true},
           {"install(DIRECTORY api DESTINATION x)", true},
           {"set(H api/a.h)\ninstall(FILES ${H} DESTINATION x)", true},
           {"file(GLOB H */*.h)\nfile(COPY ${H} DESTINATION x)", true}}) {
    Scratch Project(std::string("#include \"api/a.h\"\n--- api/a.h\n^x;\n"
                                "--- CMakeLists.txt\n") +
                    Each.Text);
    EXPECT_EQ(Leaves(Project), Each.Answer) << Each.Text;
  }
  expectAnswers<bool>(
      Leaves,
      {{"--- only.h\n^x;", true},
       {"^x;\n--- Makefile\nall:\n\tcp main.cu out", true},
       {"^x;\n--- Makefile\nall:\n\tnvcc main.cu", false},
       {"^x;\n--- Makefile\nG = $(D)/nvcc\nL = $(G)\n%.o: %.cu\n\t$(L) $<",
        false},
       {"^x;\n--- Makefile\nG = $(D)/embed\n%.o: %.cu\n\t$(G) $<", true},
       {"^x;\n--- Makefile\nA = main.cu\nB = $(A)\nall:\n\ttar cf x $(B)",
        true},
       {"^x;\n--- Makefile\nA = main.cu\nall: $(A)\n\ttar cf x $+", true},
       {"^x;\n--- Makefile\nA = main.cu\nall: $(A)\n\tnvcc $(A)\n\tcp a.out x",
        false},
       {"#include \"a.h\"\n--- a.h\n^x;\n--- Makefile\nall:\n\t7z a x.7z a.h",
        true},
       {"#include \"a.h\"\n--- a.h\n^x;\n--- Makefile\nall: a.h\n\tnvcc "
        "main.cu",
        false},
       {"#include \"a.h\"\n--- a.h\n^x;\n--- Dockerfile\nFROM x\nCOPY a.h /usr",
        true},
       {"^x;\n--- Makefile\nA = $(wildcard *.cu)\nall:\n\t./pack $(A)", true},
       {"^x;\n--- Makefile\nall:\n\ttar cf x *.cu *.h", false},
       {"^x;\n--- Makefile\nall:\n\tnvcc -x cu - < main.cu", true},
       {"^x;\n--- BUILD\ncuda_library(srcs = [\"main.cu\"])", true},
       {"^x;\n--- package.json\n{\"files\": [\"main.cu\"]}", true},
       {"^x;\n--- CMakeLists.txt\nadd_sample(main.cu)", false},
       {"^x;\n--- CMakeLists.txt\nfunction(add_sample f)\nconfigure_file(${f} "
        "g)\nendfunction()\nadd_sample(main.cu)",
        true},
       {"^x;\n--- setup.py\nsetup(sources=[\"main.cu\"])", true},
       {"#include \"own.h\"\n^x;\n--- own.h\nint y;\n--- "
        "setup.py\nsetup(sources=[\"main.cu\"])",
        false},
       {"^x;\n--- jit.cpp\nauto P = load(\"src/main.cu\");", true}});
}

TEST(Shipping, KeepsAHeaderThatIsOnlyListed) {
  auto Leaves = [](const std::string &BuildFiles) {
    Scratch Project("#include \"k.cuh\"\n--- k.cuh\n^x;\n--- " + BuildFiles);
    const SourceFile &File = Project.unit().file();
    return leavesTheTree(Project.unit().index(), File, File.path());
  };
  for (const Case<bool> &Each : std::initializer_list<Case<bool>>{
           {"a: main.cu k.cuh\n\tnvcc main.cu", false},
           {"H = k.cuh\na.o: main.cu $(H)\n\tnvcc -c $<", false},
           {"H = $(wildcard *.cuh)\na.o: main.cu $(H)\n\tnvcc -c $<", false},
           {"G = /opt/bin/nvcc\na.o: main.cu k.cuh\n\t$(G) -c $<", false},
           {"G = /opt/bin/pack\na.o: main.cu k.cuh\n\t$(G) -c $+", true},
           {"H = k.cuh\nout: $(H)\n\tcp $+ out", true},
           {"H = k.cuh\nout: $(H)\nout:\n\tcp $(?) out", true},
           {"out:\n\tcp $(H) out\nH = k.cuh", true},
           {"H = k.cuh\nall: $(addprefix out/,$(H))", true},
           {"all: out/k.cuh\nout/%: %\n\tcp $< $@", true},
           {"extra_HEADERS = k.cuh", true},
           {"H = k.cuh\na: $(H)\n--- rules.mk\nout:\n\tcp $(H) out", true}})
    EXPECT_EQ(
        Leaves(std::string("Makefile\ninstall:\n\tcp a /opt\n") + Each.Text),
        Each.Answer)
        << Each.Text;
  for (const Case<bool> &Each : std::initializer_list<Case<bool>>{
           {"add_library(a main.cu k.cuh)", false},
           {"set(H k.cuh)\nadd_library(a main.cu ${H})", false},
           {"file(GLOB H *.cuh)\nadd_library(a main.cu ${H})", false},
           {"file(GLOB H *.cuh)\ninstall(FILES ${H} DESTINATION x)", true},
           {"set(H k.cuh)\nlist(TRANSFORM H PREPEND a OUTPUT_VARIABLE G)",
            true},
           {"add_library(a k.cuh)\nget_target_property(S a SOURCES)", true},
           {"set(H k.cuh)\ntarget_sources(a PUBLIC FILE_SET HEADERS FILES "
            "${H})",
            true},
           {"set(H k.cuh)\nadd_library(a ${H})\n--- sub/CMakeLists.txt\n"
            "install(FILES ${H} DESTINATION x)",
            true}})
    EXPECT_EQ(
        Leaves(std::string("CMakeLists.txt\ninstall(TARGETS a)\n") + Each.Text),
        Each.Answer)
        << Each.Text;
}

TEST(Placement, LeavesFragmentsAndEarlyMacros) {
  expectAnswers<std::string>(
      [](Scratch &Project) -> std::string {
        auto Places = llvm::expectedToOptional(
            placesFor(Project.unit(), Project.mark(), "driver"));
        if (!Places)
          return "refused";
        std::string Text;
        for (Place Each : *Places) {
          const TokenStream &Tokens = Project.unit().index().tokens(*Each.File);
          Text += Project.relative(Each.File->path()) + ":" +
                  std::to_string(
                      Each.File->position(Tokens[Each.At].Range.Begin).Line);
        }
        return Text;
      },
      {{"#include \"a.h\"\n--- a.h\n^x;", "a.h:1"},
       {"void f() {\n#include \"a.inc\"\n}\n--- a.inc\n^x;", "main.cu:2"},
       {"namespace n {\n#include \"a.h\"\n}\n--- a.h\n#include \"b.h\"\n"
        "--- b.h\n^x;",
        "main.cu:2"},
       {"#include <cuda.h>\n#define M ^x\nM;", "main.cu:2"},
       {"#define M ^x\n#include <cuda.h>\nM;", "main.cu:3"},
       {"--- public.h\n#define M ^x", "refused"}});
}

TEST(Placement, FollowsEveryEarlierInclude) {
  expectAnswers<std::string>(
      [](Scratch &Project) -> std::string {
        const TokenStream &Tokens = Project.unit().tokens();
        auto Added = llvm::expectedToOptional(
            insertBefore(Tokens, Project.mark(), "NEW", Compiled::OnlyWithSite,
                         linkageBlockWithLibrary(Tokens, Project.mark())));
        if (!Added)
          return "refused";
        return Tokens.file().text().take_front(Added->Range.Begin).str() +
               Added->Text;
      },
      {{"// About.\n\n// Of x.\n^x;", "// About.\n\nNEW\n\n"},
       {"#ifndef G\n#define G\n^x;\n#endif", "#ifndef G\n#define G\n\nNEW"},
       {"#include <a>\n#define EARLY\n#include \"b\"\n^x;",
        "#include <a>\n#define EARLY\n#include \"b\"\nNEW"},
       {"#if A\n#include <a>\n#endif\n^x;",
        "#if A\n#include <a>\n#endif\n\nNEW"},
       {"#if A\n#include <a>\n#endif\n#if A\n^x;\n#endif",
        "#if A\n#include <a>\nNEW"},
       {"#include <a>\nvoid f() {\n#if A\n#else\n^x;\n#endif\n}",
        "#include <a>\n#if A\n#else\nNEW\n#endif"},
       {"#include <a>\nnamespace n {\n#include \"b\"\n^x;\n}",
        "#include <a>\nNEW"},
       {"extern \"C\" {\n#include <a>\n}\n^x;",
        "extern \"C\" {\n#include <a>\n}\nNEW\n\n"},
       {"extern \"C\" {\n#include <cuda.h>\n^x;\n}",
        "extern \"C\" {\n#include <cuda.h>\nNEW"},
       {"namespace n {\n#include <cuda.h>\n^x;\n}", "refused"}});
}

TEST(Helpers, BehaveAsTheOldestRelease) {
  auto CodeFrom = [](Release From) {
    return findHelper("cub::Max", From).value_or(Helper()).Code;
  };
  EXPECT_TRUE(StringRef(CodeFrom({12, 8})).contains("right > left"));
  EXPECT_TRUE(StringRef(CodeFrom({12, 9})).contains("left < right"));
  EXPECT_FALSE(findHelper("cudaMalloc", {12, 0}));
}

TEST(Helpers, AreTheOldCodeElsewhere) {
  Helper Made{.Name = "f", .When = "NEW", .Else = "g", .Code = "int f();\n"};
  EXPECT_EQ(Made.text(), "#if NEW\n#ifndef CUDA_COMPAT_f\n"
                         "#define CUDA_COMPAT_f\n#undef f\nint f();\n#endif\n"
                         "#else\n#define f g\n#endif");
}

} // namespace
} // namespace cudamigrate::rewrite
