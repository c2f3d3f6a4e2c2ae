#include "checks/build/dialects/Editor.h"
#include "checks/build/model/BuildModel.h"
#include "llvm/ADT/STLExtras.h"
#include "gtest/gtest.h"

namespace cudamigrate::build {
namespace {

/// In Text, each `«old»` is to be removed and each `«old→new»` replaced.
struct EditCase {
  StringRef Name, Text, Expected;
};

/// A project of one file.
class Edited {
public:
  explicit Edited(const EditCase &Case)
      : Path(("/project/" + Case.Name).str()) {
    for (StringRef Rest = Case.Text; !Rest.empty();) {
      auto [Before, Marked] = Rest.split("«");
      Text += Before;
      if (Marked.empty())
        break;
      auto [Old, New] = Marked.split("»").first.split("→");
      auto Begin = static_cast<unsigned>(Text.size());
      Text += Old;
      Changes.push_back(
          {{Begin, static_cast<unsigned>(Text.size())},
           New.empty() ? std::nullopt : std::optional(New.str())});
      Rest = Marked.split("»").second;
    }
    // A file is read only if it has to do with CUDA.
    Files.emplace(std::vector<std::string>(),
                  llvm::StringMap<std::string>{{Path, Text + Trailer.str()}});
    Tree = {"/project", {{Path, languageOf(Path)}}};
    Opts.From = {12, 9};
    Opts.To = {13, 0};
    Model.emplace(*Files, Tree, Opts);
    File = Files->tryOpen(Path);
    In = Editor::of(*File, *Model);
  }

  /// The text after the edits, with the caveat on a line of its own.
  std::string after(Proposal Made) const {
    std::string Result = Text;
    llvm::sort(Made.Edits);
    for (const Edit &Each : llvm::reverse(Made.Edits))
      Result.replace(Each.Range.Begin, Each.Range.size(), Each.Text);
    return Made.Caveat.empty() ? Result : Result + "\n! " + Made.Caveat;
  }

  GuardRequest request() const {
    GuardRequest Request{{{13, Changes}}, {}, true, Changes[0].Range.Begin};
    for (const Command &Each : Model->commands())
      if (Each.presumedProgram() == Tool::Nvcc || Each.Shape == Form::Target ||
          Each.Name == "CUDAExtension")
        Request.Consumers.push_back(&Each);
    return Request;
  }

  std::string Path, Text;
  std::vector<Change> Changes;
  std::optional<Workspace> Files;
  Project Tree;
  Options Opts;
  std::optional<BuildModel> Model;
  const SourceFile *File = nullptr;
  std::unique_ptr<Editor> In;

private:
  static constexpr StringLiteral Trailer = "\n# cuda\n";
};

void expectEdits(ArrayRef<EditCase> Cases, Proposal (*Make)(const Edited &)) {
  for (const EditCase &Case : Cases) {
    Edited Subject(Case);
    EXPECT_EQ(Subject.after(Make(Subject)), Case.Expected.str())
        << Case.Text.str();
  }
}

TEST(Editor, RemovesAndReplacesItems) {
  expectEdits(
      {
          {"a.cmake", "set(X «60» «70→75» 80)", "set(X 75 80)"},
          {"a.cmake", "set(X \"«60»;80;«70»\")", "set(X \"80\")"},
          {"a.cmake", "set(X\n  «60» # Pascal\n  # Ampere\n  80)",
           "set(X\n  # Ampere\n  80)"},
          {"a.cmake", "set(X\r\n  «60»\r\n  80\r\n  «70»)", "set(X\r\n  80)"},
          {"a.cmake", "list(APPEND X «60» «70»)\nf()", "f()"},
          {"a.cmake", "f(t $<$<A:B>:«-x»> -y)", "f(t -y)"},
          {"a.cmake",
           "set_target_properties(t PROPERTIES CUDA_ARCHITECTURES «60» 75 80)",
           "set_target_properties(t PROPERTIES CUDA_ARCHITECTURES \"75;80\")"},
          {"Makefile", "X = «-a b» \\\n    -c \\\n    «-d»", "X = -c"},
          {"Makefile", "X = $(filter «60» 80,$(Y))", "X = $(filter 80,$(Y))"},
          {"a.sh", "nvcc «-a \"b»\" -c; rm k", "nvcc -c; rm k"},
          {"a.sh", "X=${X:-«60» 80}", "X=${X:-80}"},
          {"a.sh", "if a; then\n  X+=\" «-x»\"\nfi", "if a; then\n  :\nfi"},
          {"setup.py", "x = (\"«60»\", \"80\")", "x = (\"80\",)"},
          {"setup.py", "x = ['«-a', 'b»',]", "x = []"},
          {"setup.py", "if a:\n  x.append('«-x»')\ny = 1",
           "if a:\n  pass\ny = 1"},
          {"ci.yml", "x:\n  - «60»\n  - 80\ny: [«60», 80]",
           "x:\n  - 80\ny: [80]"},
          {"Dockerfile", "RUN make X=«60»,80", "RUN make X=80"},
          {"a.vcxproj", "<A><B>«a,b»;c,d</B></A>", "<A><B>c,d</B></A>"},
      },
      [](const Edited &Subject) {
        return Proposal{{Subject.In->apply(Subject.Changes)}, ""};
      });
}

TEST(Editor, FindsNoItemsWhereNoneCanGo) {
  for (const EditCase &Case : std::initializer_list<EditCase>{
           {"a.sh", "make X=«60» Y=80", ""},
           {"a.sh", "nvcc -o k«60»x", ""},
           {"a.cmake", "set_target_properties(t PROPERTIES A «60» B 1)", ""},
           {"setup.py", "f(«60», 80)", ""}}) {
    Edited Subject(Case);
    EXPECT_FALSE(Subject.In->runAt(Subject.Changes[0].Range))
        << Case.Text.str();
  }
}

#define TEST_13                                                                \
  " --version 2>/dev/null | grep -E 'release (1[3-9]|[2-9][0-9])' >/dev/null"
#define MAKE_13(Sign, Nvcc)                                                    \
  "NVCC_13_OR_LATER " Sign " $(shell " Nvcc TEST_13 " && echo yes)\n\n"
#define TORCH_13                                                               \
  "BEFORE_CUDA_13 = int((torch.version.cuda or \"0\").split(\".\")[0]) < 13\n"

TEST(Editor, Guards) {
  expectEdits(
      {
          {"CMakeLists.txt",
           "find_package(CUDA)\nlist(APPEND X «60»)\nadd_library(k k.cu)",
           "find_package(CUDA)\nif(CUDA_VERSION VERSION_LESS 13.0)\n  "
           "list(APPEND X 60)\nendif()\nadd_library(k k.cu)"},
          {"CMakeLists.txt",
           "set(X «60» 80)\nfind_package(CUDA)\nadd_library(k k.cu)",
           "set(X 80)\nset(EARLY_X \"${X}\")\nfind_package(CUDA)\n"
           "# Only now is the toolkit known. An older one keeps the older "
           "GPUs.\n"
           "if(X STREQUAL EARLY_X AND\n   (CUDA_VERSION VERSION_LESS 13.0))\n  "
           "set(X 60 80)\nendif()\nadd_library(k k.cu)"},
          {"Makefile", "X := «60» 80\nk:\n\tnvcc $(X)",
           MAKE_13(":=", "nvcc") "X := $(if $(NVCC_13_OR_LATER),80,60 "
                                 "80)\nk:\n\tnvcc $(X)"},
          {"Makefile", "X := «60→75»\nC = nvcc\nk:\n\t@$(C) $(X)",
           MAKE_13("=", "$(C)") "X = $(if $(NVCC_13_OR_LATER),75,60)\nC = "
                                "nvcc\nk:\n\t@$(C) $(X)"},
          {"Makefile", "k:\n\tcd a && nvcc «-x»",
           MAKE_13("=",
                   "nvcc") "k:\n\tcd a && nvcc $(if $(NVCC_13_OR_LATER),,-x)\n"
                           "! check that 'nvcc' is the compiler that gets this "
                           "list"},
          {"a.sh", "X=\"«60→75» \\\n 80\"\nnvcc $X",
           "if ! nvcc" TEST_13
           "; then\n  X=\"60 \\\n 80\"\nelse\n  X=\"75 \\\n 80\"\nfi\nnvcc $X"},
          {"a.sh", "a; nvcc «-x» k.cu",
           "a; if ! nvcc" TEST_13 "; then nvcc -x k.cu; else nvcc k.cu; fi"},
          {"setup.py", "import torch\nCUDAExtension('k', x=[«60», 80])",
           "import torch\n\n" TORCH_13
           "CUDAExtension('k', x=[*([60] if BEFORE_CUDA_13 else []), 80])"},
          {"setup.py",
           "def f():\n  from torch import (a,\n      b)\n  CUDAExtension('k', "
           "'«60→75»')\nf()",
           "def f():\n  from torch import (a,\n      b)\n  import torch\n\n "
           " " TORCH_13
           "  CUDAExtension('k', ('60' if BEFORE_CUDA_13 else '75'))\nf()"},
      },
      [](const Edited &Subject) {
        return Subject.In->guard(Subject.request());
      });
}

TEST(Editor, DoubtsACompilerThatItCannotBeSureOf) {
  // Expected is a part of the caveat, or empty for a safe guard.
  for (const EditCase &Case : std::initializer_list<EditCase>{
           {"Makefile", "k:\n\tccache nvcc «-x»", ""},
           {"Makefile", "Q = @\nk:\n\t$(Q) $(EXEC) nvcc «-x»", ""},
           {"Makefile", "k:\n\t$(NVCC) «-x»", "check that '$(NVCC)'"},
           {"Makefile", "NVCC ?= nvcc\nk:\n\t$(NVCC) «-x»", ""},
           {"a.sh", "$NVCC «-x» k.cu", "check that '$NVCC'"},
           {"a.sh", "X=\"«60→75»\"\necho $X\napt-get install cuda\nnvcc $X",
            "install it first"},
           {"a.sh", "X=\"«60→75»\"\necho $X\napt-get install nvhpc\nnvcc $X",
            "install it first"},
           {"a.sh", "X=\"«60→75»\"\necho $X\ncp barracuda b\nnvcc $X", ""},
           {"CMakeLists.txt",
            "project(p CUDA)\nset(X «-x» -c)\nadd_custom_command(OUTPUT o "
            "COMMAND ${OLD_CUDAToolkit_DIR}/bin/nvcc ${X})",
            "every nvcc"},
           {"CMakeLists.txt",
            "project(p CUDA)\nfind_package(CUDAToolkit)\nset(X «-x» -c)\n"
            "add_custom_command(OUTPUT o "
            "COMMAND ${CUDAToolkit_OLD}/bin/nvcc ${X})",
            "every nvcc"},
           {"CMakeLists.txt",
            "project(p CUDA)\nset(X «-x» -c)\nadd_custom_command(OUTPUT o "
            "COMMAND nvcc ${X})",
            "every nvcc"},
           {"CMakeLists.txt",
            "project(p CUDA)\nset(X «-x» -c)\nadd_custom_command(OUTPUT o "
            "COMMAND ${CMAKE_CUDA_COMPILER} ${X})",
            ""}}) {
    Edited Subject(Case);
    std::string Caveat = Subject.In->guard(Subject.request()).Caveat;
    EXPECT_TRUE(Case.Expected.empty()
                    ? Caveat.empty()
                    : StringRef(Caveat).contains(Case.Expected))
        << Case.Text.str() << "\n! " << Caveat;
  }
}

TEST(Editor, AsksTheCompilerItselfOnceItIsThere) {
  expectEdits(
      {{"a.sh", "X=\"«60→75»\"\ntar xf cuda.tar\nnvcc $X",
        "tar xf cuda.tar\nif ! nvcc" TEST_13
        "; then\n  X=\"60\"\nelse\n  X=\"75\"\nfi\nnvcc $X"},
       {"Makefile",
        "C = sdk/nvcc\nX := «60→75»\nk: $(C)\n\t$(C) $(X)\n$(C):\n\tfetch",
        "C = sdk/nvcc\n" MAKE_13(
            "=", "$(C)") "X = $(if $(NVCC_13_OR_LATER),75,60)\nk: $(C)\n\t$(C) "
                         "$(X)\n$(C):\n\tfetch"},
       {"a.sh", "X=\"«60→75»\"\ncd a\nbin/nvcc $X",
        "cd a\nif ! bin/nvcc" TEST_13
        "; then\n  X=\"60\"\nelse\n  X=\"75\"\nfi\nbin/nvcc $X"},
       {"Makefile",
        "NVCC_LAUNCHER = ccache\nC = nvcc\nk:\n\t$(NVCC_LAUNCHER) $(C) «-x»",
        "NVCC_LAUNCHER = ccache\nC = nvcc\n" MAKE_13(
            ":=", "$(C)") "k:\n\t$(NVCC_LAUNCHER) $(C) $(if "
                          "$(NVCC_13_OR_LATER),,-x)"}},
      [](const Edited &Subject) {
        return Subject.In->guard(Subject.request());
      });
}

TEST(Editor, ImportsNoModuleOverAVariable) {
  Edited Subject({"setup.py",
                  "import subprocess\nre, im = 1, 2\nsubprocess.run(['nvcc', "
                  "'«-x»', 'k.cu'])",
                  ""});
  std::string Text = Subject.after(Subject.In->guard(Subject.request()));
  EXPECT_TRUE(StringRef(Text).contains("not __import__(\"re\").search("))
      << Text;
  EXPECT_FALSE(StringRef(Text).contains("import re")) << Text;
}

TEST(Editor, DoesNotCorrectAListThatATargetHasCopied) {
  Edited Subject({"CMakeLists.txt",
                  "set(CMAKE_CUDA_ARCHITECTURES «60» 80)\nadd_library(k "
                  "k.cu)\nenable_language(CUDA)",
                  ""});
  EXPECT_TRUE(StringRef(Subject.after(Subject.In->guard(Subject.request())))
                  .starts_with("find_program(LIKELY_NVCC"));
}

TEST(Editor, AddsADirectoryOnlyWhereItExists) {
  expectEdits(
      {
          {"Makefile", "X = «-I» $(C)/include -g",
           "X = -I $(C)/include $(addprefix -I,$(wildcard $(C)/include/cccl)) "
           "-g"},
          {"Makefile", "X = «-I»\"$(C)/include\"",
           "X = -I\"$(C)/include\"\n! the build rejects a directory that does "
           "not exist"},
          {"Makefile", "X = «-I»'$(C)'/include",
           "X = -I'$(C)'/include\n! the build rejects a directory that does "
           "not exist"},
          {"Makefile", "D = $(C)/include\nX = $(foreach d,$(D) a,«-I»$d)",
           "D = $(C)/include\nX = $(foreach d,$(D) a,-I$d) $(addprefix "
           "-I,$(wildcard $(C)/include/cccl))\n"
           "! check that every build which gets these flags uses the toolkit"},
          {"a.sh", "g++ «-I»$C/include a.cpp",
           "g++ -I$C/include $(test ! -d $C/include/cccl || echo "
           "-I$C/include/cccl) a.cpp"},
          {"a.cmake",
           "target_include_directories(t SYSTEM PUBLIC a PRIVATE «/c/include»)",
           "target_include_directories(t SYSTEM PUBLIC a PRIVATE "
           "/c/include)\nif(IS_DIRECTORY \"/c/include/cccl\")\n"
           "  target_include_directories(t SYSTEM PRIVATE "
           "\"/c/include/cccl\")\nendif()"},
          {"a.cmake", "set(ONE «/c/include»)", "set(ONE /c/include)"},
          {"setup.py", "import os\nx = [c + '«/include»']",
           "import os\nx = [c + '/include', *filter(os.path.isdir, [c + "
           "'/include/cccl'])]"},
      },
      [](const Edited &Subject) {
        ByteRange At = Subject.Changes[0].Range;
        auto Tail = static_cast<unsigned>(Subject.Text.find("/include") + 1);
        return Subject.In->addSubdirectory(
            {At.Begin,
             Subject.File->text(At) == "-I" ? "-I" : "",
             {Subject.File, {Tail, Tail + 7}},
             "cccl",
             /*MustExist=*/true});
      });
}

TEST(Editor, AddsACompileOption) {
  expectEdits(
      {
          {"Makefile", "C = nvcc\nk:\n\t@$(C) -c k.cu",
           "C = nvcc\nk:\n\t@$(C) -x -c k.cu"},
          {"a.sh", "ccache nvcc k.cu", "ccache nvcc -x k.cu"},
          {"CMakeLists.txt", "add_library(k k.cu) # GPU",
           "add_library(k k.cu) # GPU\ntarget_compile_options(k PRIVATE\n  "
           "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-x>)"},
      },
      [](const Edited &Subject) {
        return Subject.In->addCompileOption(Subject.Model->commands()[0], "-x",
                                            std::nullopt);
      });
}

TEST(Editor, ReplacesInAComputedString) {
  expectEdits(
      {
          {"setup.py", "x = f'a«-cu»{m}'",
           "x = f'a-cu{m}'.replace(\"-cu13\", \"\")"},
          {"setup.py", "x = ['a«-cu»%s' % m if b else None]",
           "x = [('a-cu%s' % m).replace(\"-cu13\", \"\") if b else None]"},
          {"setup.py", "x = 'a«-cu»{}'", "x = 'a-cu{}'"},
      },
      [](const Edited &Subject) {
        return Subject.In->replaceInResult(Subject.Changes[0].Range, "-cu13",
                                           "");
      });
}

} // namespace
} // namespace cudamigrate::build
