#include "checks/build/dialects/cmake/CMakeCommands.h"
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

static Node withArguments(Op Does, const CMakeCommand &Call) {
  Node Result = node(Does).named(Call.Name).at(Call.Where);
  for (const CMakeCommand::Argument &Each : Call.Args)
    Result.add(Each.IsQuoted ? node(Op::Item, Each.Code) : Each.Code);
  return Result;
}

static Node property(const CMakeCommand &Call, Node Targets, Node Name,
                     Node Held, bool Appends) {
  return node(Op::Property, std::move(Targets), std::move(Name),
              std::move(Held))
      .named(Appends ? "append" : "")
      .at(Call.Where);
}

/// Where get_property() finds what set_property() set.
static Node propertyVariable(Node Owner, Node Name) {
  return concat({text("@property"), std::move(Owner), std::move(Name)}, " ");
}

static Node setProperty(const CMakeCommand &Call, Node Owners, Node Name,
                        Node Held, bool Appends) {
  bool HasSeveral = Call.Name != "set_property";
  Node Variable =
      propertyVariable(HasSeveral ? variable(" owner") : Owners, Name);
  Node Stored = variable(" held");
  Node Store =
      Appends ? appendTo(Variable, Stored) : setVariable(Variable, Stored);
  return node(Op::Block, assign(" held", std::move(Held)),
              HasSeveral ? forEach({" owner"}, Owners, std::move(Store), ";")
                         : std::move(Store),
              Call.keyword(0) == "GLOBAL" || Call.keyword(0) == "CACHE"
                  ? Node()
                  : property(Call, std::move(Owners), std::move(Name), Stored,
                             Appends));
}

static Node lowerSetProperties(const CMakeCommand &Call) {
  Node Result;
  size_t Start = Call.find("PROPERTIES");
  for (size_t I = Start + 1; I < Call.Args.size(); I += 2)
    Result.add(
        setProperty(Call, Call.joined(0, Start), Call[I], Call[I + 1], false));
  // A list without quotes is a slip that shifts the pairs; read it as meant.
  auto [List, End] = Call.unquotedArchitectures();
  if (End > List + 1)
    Result.add(setProperty(Call, Call.joined(0, Start), Call[List - 1],
                           Call.joined(List, End), false));
  return Result;
}

static Node lowerTargetCommand(const CMakeCommand &Call, StringRef Property) {
  std::vector<Node> Items, Offered;
  std::string Scope;
  for (size_t I = 1; I < Call.Args.size(); ++I) {
    if (isOneOf(Call.keyword(I), {"PRIVATE", "PUBLIC", "INTERFACE"}))
      Scope = Call.keyword(I);
    if (isOneOf(Call.keyword(I), {"PRIVATE", "PUBLIC", "INTERFACE", "SYSTEM",
                                  "BEFORE", "AFTER"}))
      continue;
    Items.push_back(Scope == "INTERFACE" ? marked(Call[I], Optional) : Call[I]);
    if (Scope != "PRIVATE")
      Offered.push_back(Call[I]);
  }
  Node Own =
      property(Call, Call[0], text(Property), concat(std::move(Items), ";"),
               /*Appends=*/true);
  if (Offered.empty() ||
      !isOneOf(Property, {"COMPILE_DEFINITIONS", "COMPILE_OPTIONS",
                          "INCLUDE_DIRECTORIES", "LINK_LIBRARIES"}))
    return Own;
  return node(Op::Block, std::move(Own),
              property(Call, Call[0], text("INTERFACE_" + Property),
                       concat(std::move(Offered), ";"), /*Appends=*/true));
}

/// Of execute_process, add_custom_command and add_custom_target.
static bool isCommandKeyword(StringRef Word) {
  static constexpr StringLiteral Keywords =
      "APPEND BYPRODUCTS CODEGEN COMMAND COMMAND_ECHO COMMAND_ERROR_IS_FATAL "
      "COMMAND_EXPAND_LISTS COMMENT DEPENDS DEPENDS_EXPLICIT_ONLY DEPFILE "
      "ECHO_ERROR_VARIABLE ECHO_OUTPUT_VARIABLE ENCODING ERROR_FILE "
      "ERROR_QUIET ERROR_STRIP_TRAILING_WHITESPACE ERROR_VARIABLE "
      "IMPLICIT_DEPENDS INPUT_FILE JOB_POOL JOB_SERVER_AWARE MAIN_DEPENDENCY "
      "OUTPUT OUTPUT_FILE OUTPUT_QUIET OUTPUT_STRIP_TRAILING_WHITESPACE "
      "OUTPUT_VARIABLE POST_BUILD PRE_BUILD PRE_LINK RESULTS_VARIABLE "
      "RESULT_VARIABLE SOURCES TARGET TIMEOUT USES_TERMINAL VERBATIM "
      "WORKING_DIRECTORY";
  return llvm::is_contained(llvm::split(Keywords, ' '), Word);
}

/// Each COMMAND of execute_process or add_custom_command, in a pipe or not.
static Node lowerCommandLines(const CMakeCommand &Call, Op Between) {
  std::vector<Node> Lines;
  bool InLine = false;
  for (auto [I, Each] : llvm::enumerate(Call.Args)) {
    std::string Word = Call.keyword(I);
    if (Word == "COMMAND")
      Lines.push_back(node(Op::Run).at(Call.Where));
    if (Word == "ARGS")
      continue;
    if (isCommandKeyword(Word))
      InLine = Word == "COMMAND";
    else if (InLine)
      Lines.back().add(Each.IsQuoted ? Each.Code
                                     : node(Op::Fields, asList(Each.Code)));
  }
  Node Result;
  for (Node &Line : Lines)
    Result = node(Between, std::move(Result), std::move(Line));
  return Result;
}

static Node lowerExecuteProcess(const CMakeCommand &Call) {
  Node Result = node(
      Op::Block,
      assign(" output", node(Op::Capture, lowerCommandLines(Call, Op::Pipe))));
  for (StringRef Keyword : {"OUTPUT_VARIABLE", "RESULT_VARIABLE"})
    if (size_t At = Call.find(Keyword); At < Call.Args.size())
      Result.add(setVariable(
          Call[At + 1], Keyword == "OUTPUT_VARIABLE"
                            ? variable(" output")
                            : compute(ops::undecided, variable(" output"))));
  return Result;
}

/// find_package(CUDAToolkit 12.4 EXACT REQUIRED) takes no other release.
static Node lowerExactVersion(const CMakeCommand &Call) {
  Node Version = node(Op::Concat, variable("CUDAToolkit_VERSION"), text("."));
  Node Fits = compute(ops::fits, std::move(Version),
                      node(Op::Concat, Call[1], text(".*")));
  return node(Op::If, negation(std::move(Fits)),
              node(Op::Abort).at(Call.Where));
}

static Node lowerFindPackage(const CMakeCommand &Call) {
  std::string Package = Call.keyword(0);
  Node Result = node(Op::Block, node(Op::Project).named(Package),
                     withArguments(Op::Call, Call));
  // A project's own copy of FindCUDA would only hide the toolkit's version.
  if (!isOneOf(Package, {"CUDA", "CUDAToolkit"}))
    Result.add(node(Op::Include, text("**/Find" + Package + ".cmake")));
  else if (std::max(Call.find("EXACT"), Call.find("REQUIRED")) <
           Call.Args.size())
    Result.add(lowerExactVersion(Call));
  return Result;
}

static Node lowerPropertyCommand(const CMakeCommand &Call) {
  size_t At = Call.find("PROPERTY");
  if (Call.Name == "get_target_property")
    return setVariable(Call[0],
                       node(Op::Variable, propertyVariable(Call[1], Call[2])));
  if (Call.Name == "get_property")
    return setVariable(
        Call[0],
        node(Op::Variable, propertyVariable(Call.joined(2, At), Call[At + 1])));
  size_t End = std::min({At, Call.find("APPEND"), Call.find("APPEND_STRING")});
  return setProperty(Call, Call.joined(1, End), Call[At + 1],
                     Call.joined(At + 2), End < At);
}

static Node lowerDirectoryCommand(const CMakeCommand &Call,
                                  StringRef Property) {
  Node Added = appendTo(text(directoryProperty(Property)), Call.joined(0));
  // Macros reach the targets that were declared before, too.
  if (StringRef(Call.Name).ends_with("_definitions"))
    return node(Op::Block, std::move(Added),
                node(Op::Setting, text("COMPILE_DEFINITIONS"), Call.joined(0)));
  return Added;
}

/// (default, unknown): an option is a switch, unless the toolkit decides it.
static Value optionDefault(ArrayRef<Value> Args) {
  return Args[Args[0].marks() & (FromToolkit | VersionGuarded) ? 0 : 1];
}

/// find_path() and find_file() of a header, in directories that the call names.
static Node lowerFindHeader(const CMakeCommand &Call) {
  std::string Header = Call[Call.keyword(1) == "NAMES" ? 2 : 1].spelling();
  size_t Size = Call.Args.size();
  Node Search = withArguments(Op::Call, Call);
  if (!catalog::ruleLists("probed-header", Header) ||
      std::min(Call.find("HINTS"), Call.find("PATHS")) == Size ||
      Call.find("PATH_SUFFIXES") < Size)
    return Search;
  return node(Op::Block, std::move(Search),
              setVariable(Call[0], variable(FindsHeader + Header)));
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

/// check_compiler_flag() and its kin, unless the project has its own. Whether
/// nvcc takes a flag depends on its version.
static Node lowerFlagCheck(const CMakeCommand &Call) {
  bool AsksHost =
      isOneOf(Call.Name, {"check_c_compiler_flag", "check_cxx_compiler_flag"});
  Node Own = withArguments(Op::Call, Call);
  Own.IfUndefined = Fallback::Skip;
  return node(
      Op::Block,
      setVariable(Call[Call.Args.size() - 1],
                  AsksHost || Call.Args.size() < 2
                      ? unknown()
                      : node(Op::Variable, node(Op::Concat, text(TakesFlag),
                                                Call[Call.Args.size() - 2]))),
      std::move(Own));
}

/// An answer that depends on the toolkit, or else the text that was there.
static Value orAnswer(ArrayRef<Value> Args) {
  Value Answer = Value::unknown().marked(FromToolkit);
  return Args[0].isEmpty() || Args[0].Pieces[0].isUnknown()
             ? Answer
             : Value::choice({Args[0], Answer});
}

/// A command that only its name makes such a check.
static Node lowerLikelyFlagCheck(const CMakeCommand &Call) {
  Node Own = withArguments(Op::Call, Call), Result = Call[Call.Args.size() - 1];
  Own.IfUndefined = Fallback::Doubt;
  Node Answer = marked(compute(orAnswer, node(Op::Variable, Result)), 0)
                    .named(describeGuess(Call.Name, Convention::FlagCheck));
  return node(Op::Block, setVariable(Result, std::move(Answer)),
              std::move(Own));
}

static Node lowerMessage(const CMakeCommand &Call) {
  return isOneOf(Call.keyword(0), {"FATAL_ERROR", "SEND_ERROR"})
             ? node(Op::Abort).at(Call.Where)
             : Node();
}

/// A command that is of interest only for \p Named, as a call with just those.
static Node withOnly(const CMakeCommand &Call,
                     ArrayRef<CMakeCommand::Argument> Named) {
  return withArguments(Op::Call, {Call.Name, Named, Call.Where});
}

static Node lowerFindProgram(const CMakeCommand &Call) {
  size_t End = std::min({Call.find("HINTS"), Call.find("PATHS"),
                         Call.find("PATH_SUFFIXES"), Call.find("DOC")});
  bool IsShort = Call.find("NAMES") == Call.Args.size();
  Node Search = withOnly(
      Call, ArrayRef(Call.Args).take_front(IsShort ? 2 : End).drop_front());
  // The key of each name is the variable that gets the program.
  for (Node &Name : Search.Args)
    Name = node(Op::Item, std::move(Name), text(Call.keyword(0)));
  return node(Op::Block, std::move(Search),
              setVariable(Call[0], unknown(Call.keyword(0))));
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
    return node(Op::Block, assign("PROJECT_NAME", Call[0]),
                withArguments(Op::Project, Call));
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
  if (Name == "cmake_language" && Call.keyword(0) == "CALL" &&
      !Call.keyword(1).empty())
    return lowerCommand({StringRef(Call.keyword(1)).lower(),
                         {Call.Args.begin() + 2, Call.Args.end()},
                         Call.Where});
  if (Name == "find_program")
    return lowerFindProgram(Call);
  if (Name == "add_test")
    return lowerTest(Call);
  if (Name == "install")
    return lowerFileUse(Call);
  if (Name == "get_filename_component")
    return setVariable(Call[0], unknown(Call.keyword(0)));
  if (isOneOf(Name, {"cmake_policy", "source_group", "add_dependencies",
                     "set_tests_properties"}))
    return Node();
  return withArguments(Op::Call, Call);
}

} // namespace cudamigrate::build
