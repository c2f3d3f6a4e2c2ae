#include "checks/build/dialects/Readers.h"
#include "checks/core/Limits.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

namespace cudamigrate::build {
namespace {

struct LayoutCase {
  StringRef Name, Text, Expected;
};

void expectLayouts(ArrayRef<LayoutCase> Cases,
                   std::string (*Describe)(const SourceFile &,
                                           const Layout &)) {
  for (const LayoutCase &Case : Cases) {
    SourceFile File(("/project/" + Case.Name).str(), Case.Text.str());
    EXPECT_EQ(Describe(File, read(File, File.language()).Places),
              Case.Expected.str())
        << Case.Text.str();
  }
}

/// "sets X", with a '>' for each block around it, what it appends in brackets,
/// and a '~' if it is lazy.
std::string describeStatements(const SourceFile &File, const Layout &Places) {
  constexpr StringRef Kinds[] = {"other",    "sets",    "defaults",
                                 "appends",  "loops",   "runs",
                                 "includes", "imports", "enables"};
  std::vector<std::string> All;
  for (const Layout::Statement &Each : Places.Statements) {
    std::string &Text =
        All.emplace_back(Places.nestingOf(Each.Block).size(), '>');
    Text += (Kinds[Each.Is] + (Each.Name.empty() ? "" : " ") + Each.Name +
             (Each.IsLazy ? "~" : ""))
                .str();
    if (Each.Is == Layout::Statement::Appends)
      Text += (" [" + File.text(Each.Added) + "]").str();
  }
  return llvm::join(All, ", ");
}

TEST(Layout, RecordsStatements) {
  expectLayouts(
      {
          {"a.cmake", "set(X 60)\nlist(APPEND X 70 80)",
           "sets X, appends X [70 80]"},
          {"a.cmake", "set(X \"${X} -G\")", "appends X [-G]"},
          {"a.cmake", "set(X 60 CACHE STRING \"\")\nset(Y 1 PARENT_SCOPE)",
           "defaults X, defaults Y"},
          {"a.cmake", "project(CUDA CXX)\nproject(a CUDA)",
           "runs project, enables CMAKE_CUDA_COMPILER_VERSION"},
          {"a.cmake", "if(A)\nfind_package(CUDA)\nendif()",
           "runs if, >enables CUDA_VERSION"},
          {"a.cmake", "end_setup()", "runs end_setup"},
          {"a.cmake", "include(Gpus)\nadd_subdirectory(${TOP}/src)",
           "includes Gpus.cmake, includes src/CMakeLists.txt"},
          {"Makefile", "A = 1\nB := 2\nC ?= 3\nA += 4 5",
           "sets A~, sets B, defaults C~, appends A~ [4 5]"},
          {"Makefile", "include $(TOP)/a.mk $(DEPS)",
           "includes a.mk, includes"},
          {"Makefile", "k.o: k.cu\nifdef A\n\tnvcc k.cu\nendif",
           "other, other, >runs~"},
          {"Makefile", "k.o: export NVCC = nvcc", ">sets NVCC~"},
          {"a.sh", "A=1\nA=\"$A 2\"\nB+=(3)",
           "sets A, appends A [2], appends B [3]"},
          {"a.sh", "cd a && nvcc k.cu", "other, runs cd, runs nvcc"},
          {"a.sh", "for s in 60; do\n  . ./env.sh\ndone",
           "loops s, >includes ./env.sh"},
          {"setup.py", "'''\nimport os\n'''\nfrom torch.utils import x",
           "other, imports torch.utils"},
          {"setup.py", "a = []\nif b:\n  a.append('-G')\na += [60]",
           "sets a, >appends a [-G], appends a [60]"},
          {"meson.build", "foreach s : [60]\n  a += s\nendforeach",
           "loops, >appends a [s]"},
      },
      describeStatements);
}

/// The lists of two items or more, inner ones first: "a|b / c|d".
std::string describeLists(const SourceFile &File, const Layout &Places) {
  std::vector<std::string> All;
  for (const Layout::List &List : Places.Lists) {
    std::vector<StringRef> Items;
    for (const Layout::Item &Each : List.Items)
      Items.push_back(File.text(Each.Text));
    if (Items.size() > 1)
      All.push_back(llvm::join(Items, "|"));
  }
  return llvm::join(All, " / ");
}

TEST(Layout, RecordsLists) {
  expectLayouts(
      {
          {"a.cmake", "set(X \"60;70\" # old\n 80)", "60|70 / X|60;70|80"},
          {"a.cmake", "\xEF\xBB\xBFset(X\r\n 60\r\n 70)\r\n", "X|60|70"},
          {"a.cmake", "f(t \"$<$<A:B>:SHELL:-x y>\")", "-x|y / t|-x y"},
          {"Makefile", "X = 60 \\\n\t70", "60|70"},
          {"Makefile", "X = $(foreach s,60 70,a)", "60|70"},
          {"a.sh", "X=${X:-60 70}", "X:-60|70"},
          {"a.sh", "cmake -DX='60;70' .", "60|70 / cmake|-DX='60;70'|."},
          {"setup.py", "x = [f'{a}', \"b c\", (60, 70)]",
           "b|c / 60|70 / {a}|b c|(60, 70)"},
          {"setup.py", "f('a', 'b')", ""},
          {"meson.build", "f('a', 'b')", "a|b"},
          {"pyproject.toml", "x = ['a', 'b']", "a|b"},
          {"build.rs", "fn main() { let x = [60, 70]; }", "60|70"},
          {"ci.yml", "x:\n  - 60\n  - '70'\ny: a;b", "60|70 / a|b"},
          {"CMakePresets.json", "{\"x\": \"60;70\"}", "60|70"},
          {"Dockerfile", "ENV X=\"6.0 \\\n  7.0\"",
           "6.0|7.0 / ENV|X=\"6.0 \\\n  7.0\""},
          {"a.vcxproj", "<A><B>a,b;c</B></A>", "a|b|c"},
      },
      describeLists);
}

std::string describeReferences(const SourceFile &File, const Layout &Places) {
  std::vector<StringRef> Names;
  for (ByteRange Each : Places.References)
    Names.push_back(File.text(Each));
  return llvm::join(Names, " ");
}

TEST(Layout, RecordsReferences) {
  expectLayouts(
      {{"Makefile", "X = $(A) ${B:a=b} $C $$D $(call e,$(F))", "A B C e F"},
       {"a.sh", "echo $A \"${B:-$C}\" '$D' $1", "A B C 1"}},
      describeReferences);
}

TEST(Layout, ReadersReportTheirLimits) {
  auto ProblemOf = [](StringRef Name, const std::string &Text) {
    SourceFile File(("/project/" + Name).str(), Text);
    return read(File, File.language()).Problem;
  };
  std::string Deep(limits::ReaderNesting.Most + 1, '(');
  std::string Closed = Deep + std::string(Deep.size(), ')');
  EXPECT_EQ(ProblemOf("a.cmake", "if(" + Closed + ")"),
            limits::ReaderNesting.reason());
  EXPECT_EQ(ProblemOf("setup.py", "x = " + Closed),
            limits::ReaderNesting.reason());
  std::string Matrix = "strategy:\n  matrix:\n    cuda: [a";
  for (size_t I = 0; I < limits::MatrixRows.Most; ++I)
    Matrix += ", a";
  EXPECT_EQ(ProblemOf("ci.yml", Matrix + "]\n"), limits::MatrixRows.reason());
}

} // namespace
} // namespace cudamigrate::build
