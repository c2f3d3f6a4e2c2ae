#include "checks/build/dialects/cmake/CMakeCommands.h"
#include "checks/build/dialects/cmake/CMakeProcesses.h"
#include "checks/build/dialects/cmake/CMakeProperties.h"
#include "checks/build/dialects/cmake/CMakeQueries.h"
#include "checks/build/dialects/cmake/CMakeVariables.h"
#include "checks/build/dialects/shell/ShellArithmetic.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"
#include "checks/catalog/Installation.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace cudamigrate::build {

/// (default, unknown): an option is a switch, unless the toolkit decides it.
static Value optionDefault(ArrayRef<Value> Args) {
  return Args[Args[0].marks() & (FromToolkit | VersionGuarded) ? 0 : 1];
}

/// Marks \p Statement if it enables a language, or gives sources one.
static Node withPlatform(Node Statement, const CMakeCommand &Call) {
  for (size_t I = 0; I < Call.Args.size(); ++I) {
    if (Call.Name != "enable_language" &&
        (I == 0 || Call.keyword(I - 1) != "LANGUAGE"))
      continue;
    if (Call.keyword(I) == "CUDA")
      Statement.Marks |= CudaOnly;
    else if (catalog::ruleLists("other-vendor-language", Call.keyword(I)))
      Statement.Marks |= OtherPlatform;
  }
  return Statement;
}

static Node lowerMessage(const CMakeCommand &Call) {
  return isOneOf(Call.keyword(0), {"FATAL_ERROR", "SEND_ERROR"})
             ? node(Op::Abort).at(Call.Where)
             : Node();
}

/// The program of a test. Its flags may well be meant to fail.
static Node lowerTest(const CMakeCommand &Call) {
  size_t Keyword = Call.find("COMMAND");
  size_t Program = Keyword < Call.Args.size() ? Keyword + 1 : 1;
  return node(Op::Setting, text("add_test"), Call[Program]);
}

/// The files of install() or file() that a release may have moved.
static Node lowerFileUse(const CMakeCommand &Call) {
  Node Result;
  for (const CMakeCommand::Argument &Each : Call.Args) {
    bool MayHaveMoved = false;
    walk(Each.Code, [&](const Node &Part) {
      MayHaveMoved |= catalog::hasSignOfMovedPath(Part.spelling());
    });
    if (MayHaveMoved)
      Result.add(node(Op::Setting, text(Call.Name), Each.Code));
  }
  return Result;
}

Node lowerCommand(const CMakeCommand &Call) {
  StringRef Name = Call.Name;
  size_t Size = Call.Args.size();
  if (Name == "return") {
    Node Result;
    for (size_t I = 1; I < Size; ++I) // After PROPAGATE.
      Result.add(setVariable(prefixed(CallerPrefix, Call[I]),
                             node(Op::Variable, Call[I])));
    Result.add(node(Op::Return));
    return Result;
  }
  if (Name == "break" || Name == "continue")
    return node(Name == "break" ? Op::Break : Op::Continue);
  if (Name == "message")
    return lowerMessage(Call);
  if (Size == 0)
    return withArguments(Op::Call, Call);
  if (Name == "set" || Name == "unset")
    return lowerSet(Call);
  if (Name == "option" || Name == "cmake_dependent_option")
    return node(Op::Default, prefixed(GlobalPrefix, Call[0]),
                compute(optionDefault, Call[2], unknown(Call.keyword(0))),
                Name == "option" ? Call[2] : unknown(Call.keyword(0)));
  if (Name == "list")
    return lowerList(Call);
  if (Name == "string")
    return lowerString(Call);
  if (Name == "math")
    return setVariable(Call[1], compute(calculate, Call[2]));
  if (Name == "separate_arguments")
    return setVariable(Call[0],
                       compute(ops::replace,
                               Size > 2 ? Call[2] : node(Op::Variable, Call[0]),
                               text(" "), text(";")));
  if (Name == "aux_source_directory")
    return appendTo(Call[1], concat({node(Op::Concat, Call[0], text("/*.cu")),
                                     node(Op::Concat, Call[0], text("/*.cpp")),
                                     node(Op::Concat, Call[0], text("/*.c"))},
                                    ";"));
  if (Name == "file") {
    if (isOneOf(Call.keyword(0), {"READ", "STRINGS"}))
      return node(Op::Block, lowerFileUse(Call),
                  setVariable(Call[2], unknown(Call.keyword(2))));
    if (!StringRef(Call.keyword(0)).starts_with("GLOB"))
      return lowerFileUse(Call);
    return node(Op::Block, lowerFileUse(Call),
                setVariable(Call[1], Call.joined(2 + (Call.keyword(2) ==
                                                      "CONFIGURE_DEPENDS"))));
  }
  if (Name == "include")
    return node(Op::Include, Call[0],
                node(Op::Concat, text("**/"), Call[0], text(".cmake")));
  if (Name == "add_subdirectory")
    return node(Op::Subdirectory,
                node(Op::Concat, Call[0], text("/CMakeLists.txt")));
  if (Name == "project")
    return node(
        Op::Block, assign("PROJECT_NAME", Call[0]),
        withArguments(Op::Project, {Call.Name, Call.languages(), Call.Where}));
  if (Name == "enable_language")
    return withPlatform(withArguments(Op::Project, Call), Call);
  if (Name == "find_path" || Name == "find_file")
    return lowerFindHeader(Call);
  if (Name == "configure_file")
    return node(Op::Configure, Call[0], Call[1]);
  if (Name == "find_package")
    return lowerFindPackage(Call);
  if (isOneOf(Name, {"add_library", "add_executable", "cuda_add_library",
                     "cuda_add_executable", "pybind11_add_module",
                     "nanobind_add_module", "python_add_library"}))
    return withArguments(Op::Target, Call);
  if (Name == "set_target_properties" || Name == "set_source_files_properties")
    return withPlatform(lowerSetProperties(Call), Call);
  if (isOneOf(Name, {"set_property", "get_property", "get_target_property"}))
    return withPlatform(lowerPropertyCommand(Call), Call);
  if (StringRef Property = Name;
      Property.consume_front("target_") &&
      isOneOf(Property,
              {"compile_definitions", "compile_features", "compile_options",
               "include_directories", "link_directories", "link_libraries",
               "link_options", "precompile_headers", "sources"}))
    return lowerTargetCommand(Call, Property.upper());
  if (StringRef Property =
          llvm::StringSwitch<StringRef>(Name)
              .Cases("add_compile_options", "add_definitions",
                     "COMPILE_OPTIONS")
              .Case("add_compile_definitions", "COMPILE_DEFINITIONS")
              .Cases("include_directories", "cuda_include_directories",
                     "INCLUDE_DIRECTORIES")
              .Case("link_libraries", "LINK_LIBRARIES")
              .Default("");
      !Property.empty())
    return lowerDirectoryCommand(Call, Property);
  if (Name == "execute_process")
    return lowerExecuteProcess(Call);
  if (Name == "add_custom_command" || Name == "add_custom_target")
    return lowerCommandLines(Call, Op::Block);
  if (Name == "cmake_parse_arguments") {
    size_t At = Call.keyword(0) == "PARSE_ARGV" ? 2 : 0;
    return node(Op::ParseArguments, Call[At], Call[At + 1], Call[At + 2],
                Call[At + 3], At ? variable("ARGN") : Call.joined(4));
  }
  if (isOneOf(Name, {"check_compiler_flag", "check_linker_flag",
                     "check_c_compiler_flag", "check_cxx_compiler_flag"}))
    return lowerFlagCheck(Call);
  if (suggests(Name, Convention::FlagCheck))
    return lowerLikelyFlagCheck(Call);
  if (Name == "try_compile")
    return setVariable(Call[0], marked(unknown(), FromToolkit));
  if (Name == "cmake_path" && Call.keyword(0) == "GET")
    return setVariable(Call[Size - 1], unknown(Call.keyword(Size - 1)));
  // A deferred call is read as if it ran at once.
  if (size_t At = Name == "cmake_language" ? Call.find("CALL") : Size;
      At + 1 < Size && (At == 0 || Call.keyword(0) == "DEFER") &&
      !Call.keyword(At + 1).empty())
    return lowerCommand({StringRef(Call.keyword(At + 1)).lower(),
                         ArrayRef(Call.Args).drop_front(At + 2).vec(),
                         Call.Where});
  if (Name == "find_program")
    return lowerFindProgram(Call);
  if (Name == "add_test")
    return node(Op::Block, lowerTest(Call), callIfDefined(Call));
  if (Name == "install")
    return node(Op::Block, lowerFileUse(Call), callIfDefined(Call));
  if (Name == "get_filename_component")
    return setVariable(Call[0], unknown(Call.keyword(0)));
  if (isOneOf(Name, {"cmake_policy", "source_group", "add_dependencies",
                     "set_tests_properties"}))
    return callIfDefined(Call);
  return withArguments(Op::Call, Call);
}

} // namespace cudamigrate::build
