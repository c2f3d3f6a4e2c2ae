#include "checks/build/eval/Evaluator.h"
#include "checks/build/dialects/Dialects.h"
#include "checks/build/dialects/Readers.h"
#include "checks/build/ir/Patterns.h"
#include "checks/build/model/BuildModel.h"
#include "gtest/gtest.h"

namespace cudamigrate::build {
namespace {

struct Case {
  StringRef Script;
  /// The words that reach `use`: "?" marks one behind a switch, "~" one in
  /// doubt, and "-" one for a pinned toolkit. Then any limit that was reached.
  StringRef Expected;
};

std::string evaluate(StringRef Name, StringRef Script) {
  std::string Path = ("/nonexistent/" + Name).str();
  llvm::StringMap<std::string> Overlay;
  Overlay[Path] = Script;
  Workspace Files({}, std::move(Overlay));
  Project Tree;
  Tree.Root = "/nonexistent";
  Tree.Files = {{Path, languageOf(Path)}};
  Options Opts;
  Opts.To = {13, 0};
  Opts.Prefilters = false;
  BuildModel Model(Files, Tree, Opts);
  std::string Text;
  for (const Command &Each : Model.commands())
    for (const Word &Passed : Each.Words)
      if (Each.Name == "use" && Passed.Text != "use")
        Text += (Passed.has(Pinned)     ? " -"
                 : Passed.has(Doubtful) ? " ~"
                 : Passed.has(Switched) ? " ?"
                                        : " ") +
                Passed.Text;
  for (const SkippedFile &Each : Model.skipped())
    Text += " [" + StringRef(Each.Reason).split(": ").second.str() + "]";
  return StringRef(Text).trim().str();
}

void expectAll(StringRef Name, ArrayRef<Case> Cases) {
  for (const Case &Each : Cases)
    EXPECT_EQ(evaluate(Name, Each.Script), Each.Expected.str())
        << Each.Script.str();
}

TEST(Evaluator, KeepsTheProgramOfAScriptThatAnotherRootRuns) {
  Workspace Files({}, {{"/nonexistent/run.sh", "use $(python3 list.py)"},
                       {"/nonexistent/list.py", "print('sm_60')"}});
  Project Tree;
  Tree.Root = "/nonexistent";
  static unsigned PythonReadings;
  PythonReadings = 0;
  BuildTree Read(Files, Tree, [](const SourceFile &File, Language Lang) {
    PythonReadings += Lang == Language::Python;
    return read(File, Lang);
  });
  Options Opts;
  Opts.To = {13, 0};
  Evaluator(Read, *Files.tryOpen("/nonexistent/run.sh"), Opts, semanticsOf)
      .run();
  ASSERT_EQ(PythonReadings, 1U);

  const SourceFile &Script = *Files.tryOpen("/nonexistent/list.py");
  Read.Programs.release(Script, Language::Python);
  Read.Programs.program(Script, Language::Python);
  EXPECT_EQ(PythonReadings, 1U);
}

TEST(Evaluator, CMake) {
  constexpr Case Cases[] = {
      {"set(A 1 2)\nlist(REMOVE_ITEM A 1)\nuse(${A})", "2"},
      {"set(A 1 2 3)\nlist(REMOVE_AT A 0 -1)\nuse(${A})", "2"},
      {"set(A 1 3)\nlist(INSERT A 1 2)\nlist(GET A 1 2 B)\nuse(${B})", "2 3"},
      {"if(X)\nuse(a)\nelse()\nuse(b)\nendif()", "?a ?b"},
      {"if(CUDA_VERSION VERSION_LESS 13)\nuse(a)\nelse()\nuse(b)\nendif()",
       "b"},
      {"if(MY_CUDA_MAJOR LESS 13)\nuse(a)\nelse()\nuse(b)\nendif()", "~a ?b"},
      {"set(WITH_CUDA_SOLVER ON)\nif(WITH_CUDA_SOLVER)\nuse(a)\nendif()", "a"},
      {"set(CUDA_VERSION 12.4)\nif(CUDA_VERSION LESS 13)\nuse(a)\nendif()",
       "-a"},
      {"function(f)\nuse(${ARGV5})\nendfunction()\nf(0 1 2 3 4 5)", "5"},
      {"function(f A)\nif(ARGN)\nf(${ARGN})\nendif()\nuse(${A})\n"
       "endfunction()\nf(1 2)",
       "2 1"},
      {"function(f)\nf()\nendfunction()\nf()",
       "[a function calls itself over 16 levels deep]"},
      {"set(A x)\nset(B x)\nif(A STREQUAL B)\nuse(a)\nendif()", "a"},
      {"set(A x_y)\nif(A STREQUAL x_y)\nuse(a)\nelse()\nuse(b)\nendif()", "a"},
      {"set(A Linux)\nif(A STREQUAL CMAKE_SYSTEM_NAME)\nuse(a)\nendif()", "?a"},
      {"if(CMAKE_CUDA_COMPILER_ID STREQUAL Clang OR "
       "CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 13)\nuse(a)\nendif()",
       ""},
      {"if(CMAKE_CUDA_COMPILER_ID STREQUAL Clang)\nuse(a)\nendif()", "?a"},
      {"add_custom_target(t COMMAND use -D DEBUG a COMMENT b)", "-D DEBUG a"},
      {"function(target_archs T A)\nuse(${A})\nendfunction()\n"
       "target_archs(t a)",
       "a"},
      {"function(check_my_flag F R)\nuse(${F})\nendfunction()\n"
       "check_my_flag(a OK)",
       "a"},
      {"foreach(N RANGE 1 100)\nif(N EQUAL 70)\nuse(${N})\nendif()\n"
       "endforeach()",
       "70"},
      {"foreach(N RANGE 1000)\nendforeach()", "[a loop has over 128 rounds]"},
      {"if(TARGET CUDA::nvToolsExt)\nuse(a)\nendif()", ""},
  };
  expectAll("CMakeLists.txt", Cases);
}

TEST(Evaluator, Make) {
  constexpr Case Cases[] = {
      {"A = $(B)\nB = 1\nall:\n\tuse $(A)", "1"},
      {"A := $(B)x\nB = 1\nall:\n\tuse $(A)", "${B}x"},
      {"A ?= 1\nall:\n\tuse $(A)", "?1 ?${A}"},
      {"all:\n\tuse $(foreach N,1 2,s$(N))", "s1 s2"},
      {"C = GNU\nall:\n\tuse $(shell echo $(C)-1 | tr A-Z a-z)", "gnu-1"},
  };
  expectAll("Makefile", Cases);
}

TEST(Evaluator, Shell) {
  constexpr Case Cases[] = {
      {"use $(nvcc --version | grep -oP 'release \\K\\d+(?=\\.)')", "13"},
      {"A=(1 2)\nfor N in \"${A[@]}\"; do use s$N; done", "s1 s2"},
      {"i=0\nwhile [ $i -lt 100 ]; do [ $i -eq 70 ] && use $i; i=$((i+1)); "
       "done",
       "70"},
      {"i=0\nwhile [ $i -lt 1000 ]; do i=$((i+1)); done",
       "[a loop has over 128 rounds]"},
      {"use $(echo Ab | tr '[:lower:]' '[:upper:]') $(echo ab | tr ab ba)",
       "AB ba"},
      {"use $(echo v1.2-3 | tr -d a-z.-) $(echo a1 | tr -d '[:digit:]')",
       "123 ${}"},
      {"while true; do i=1; sleep $i; done", ""},
      {"[ -n \"$(cat $CUDA_HOME/version.json)\" ] && use a", "~a"},
      {"[ -n \"$(cat site/version.json)\" ] && use a", "?a"},
      {"case $X in a) N=0;; b) N=1;; c) N=2;; d) N=3;; e) N=4;; f) N=5;; "
       "g) N=6;; h) N=7;; i) N=8;; *) N=9;; esac\nuse s${N}x",
       "?s0x ?s1x ?s2x ?s3x ?s4x ?s5x ?s6x ?s7x ?s8x ?s9x"},
  };
  expectAll("build.sh", Cases);
}

TEST(Evaluator, Python) {
  constexpr Case Cases[] = {
      {"use([f's{n}' for n in (1, 2)])", "s1 s2"},
      {"for a in 'a b c d e f'.split():\n  for b in [1, 2, 3, 4, 5, 70]:\n"
       "    if a == 'a' and b != 3: use(b)",
       "70 ?1 ?2 ?3 ?4 ?5"},
      {"import re\nuse(re.search('a(.*)', 'ab\\nc').group(1))", "b"},
      {"def debug(flag): use(flag)\ndebug('a')", "a"},
      {"def parse(flag): return flag + 'b'\nuse(parse('a'))", "ab"},
      {"class A:\n  def list(self): pass\nuse(list(['a']))", "a"},
      {"class A:\n  def go(self): use('a')\na = A()\na.go()", "a"},
      {"class A:\n  def go(self): use('a')\na = B()\na.go()", "?a"},
      {"use(parse('a'))\nlogging.debug(use('b'))", "a"},
      {"class A:\n  def info(self, a): use(a)\n  def run(self): self.info('a')",
       "?a"},
      {"env = {'F': 'a'}\nuse(env['F'], env.get('F'))", "a a"},
      {"env = os.environ.copy()\nenv['F'] = 'a'\nuse(env['F'])", "a"},
      {"os.environ['F'] = 'a'\nenv = {'F': 'b'}\nuse(env['F'])", "b"},
      {"os.environ['F'] = 'a'\nenv = os.environ.copy()\nuse(env['F'])", "a"},
      {"class A:\n  def run(self): use('a')\n"
       "class B:\n  def run(self): use('b')\n",
       "?b ?a"},
  };
  expectAll("setup.py", Cases);
}

TEST(Evaluator, Meson) {
  constexpr Case Cases[] = {
      {"if "
       "dependency('cuda').version().version_compare('<13')\nuse('a')\nendif",
       ""},
      {"if "
       "dependency('mycudalib').version().version_compare('<2')\nuse('a')"
       "\nendif",
       "?a"},
  };
  expectAll("meson.build", Cases);
}

TEST(Evaluator, Yaml) {
  constexpr Case Cases[] = {
      {"env: {name: a, value: b, label: c}\n"
       "steps:\n- run: use $name $value $label",
       "a b c"},
      {"env: [{name: F, value: a}]\nsteps:\n- run: use $F", "a"},
      // Without a schema, the key only seems to hold a script.
      {"run: use a", "?a"},
      {"name: a\nsteps:\n- run: use $name", "${name}"},
      {"strategy: {matrix: {base: ['nvidia/cuda:12.4', 'nvidia/cuda:13.0']}}\n"
       "steps:\n- run: use ${{ matrix.base }}",
       "-nvidia/cuda:12.4 nvidia/cuda:13.0"},
  };
  expectAll("ci.yml", Cases);
}

TEST(Patterns, SaysWhyASearchIsIncomplete) {
  EXPECT_EQ(searchPattern("a+?", "aa", false).Found.size(), 2U);
  EXPECT_EQ(searchPattern("(", "", true).Search, Matches::Malformed);
  EXPECT_EQ(searchPattern("(a+)+$", std::string(40, 'a') + "b", true).Search,
            Matches::TooCostly);
}

} // namespace
} // namespace cudamigrate::build
