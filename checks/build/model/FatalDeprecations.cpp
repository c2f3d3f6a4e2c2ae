#include "checks/build/model/FatalDeprecations.h"
#include "checks/build/dialects/SystemHeaders.h"
#include "checks/build/model/OptionsOfSource.h"
#include "checks/build/model/ToolNames.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

namespace {

/// False for a call that may do anything with its arguments.
bool passesOptionsOn(const Command &Made) {
  return !Made.IsOpaque || isToolFunction(Made);
}

bool namesSystemDirectory(const Word *Each) {
  // It may be passed on, as in -Xcompiler=-isystem.
  return llvm::any_of(Each->split(" ,=:\"'"), [](const Word &Part) {
    return StringRef(Part.Text).starts_with("-isystem");
  });
}

bool hasSystemHeaders(const Command &Made, const BuildModel &Model) {
  auto HasKeyword = [&](const SourceFile *File) {
    auto [Lang, Read] = Model.readingOf(*File);
    return Read && marksSystemHeaders(*File, Lang, Read->Places);
  };
  return llvm::any_of(llvm::make_pointer_range(Made.Words),
                      namesSystemDirectory) ||
         HasKeyword(Made.Root) ||
         llvm::any_of(Model.filesReadFrom(*Made.Root), HasKeyword);
}

/// What Make's built-in rule for C, of which the model has no Compilation, gets
/// if a recipe beside \p Source takes its object file.
std::vector<const Word *> builtInOptionsForC(StringRef Source,
                                             const BuildModel &Model) {
  std::string Object = (llvm::sys::path::stem(Source) + ".o").str();
  std::vector<const Word *> Words;
  bool IsWanted = false;
  for (const Command &Made : Model.commands()) {
    if (Made.Root->language() != Language::Make ||
        Made.Directory != llvm::sys::path::parent_path(Source))
      continue;
    for (const Word &Each : Made.Words) {
      IsWanted |= Made.Shape == Form::Run && Each.Text == Object;
      if (Made.Shape == Form::Setting &&
          (Made.Name == "CFLAGS" || Made.Name == "CPPFLAGS"))
        Words.push_back(&Each);
    }
  }
  return IsWanted ? Words : std::vector<const Word *>();
}

/// For a source that only one of Make's built-in rules compiles.
Rejection rejectionByBuiltInRule(StringRef Source, CodeSide Side,
                                 const BuildModel &Model) {
  std::vector<const Word *> Words;
  if (languageOf(Source) == Language::C)
    Words = builtInOptionsForC(Source, Model);
  for (const Compilation *Job : Model.compilationsOf(Source))
    llvm::append_range(Words, Job->Words);
  std::vector<CompilerOption> Options;
  for (const Word *Each : Words)
    Options.push_back({Each, Each->has(Optional | Switched | Doubtful)});
  return {Side == CodeSide::Host ? optionThatRejects(Options, /*ByNvcc=*/false,
                                                     Side, Outlook::Best)
                                 : nullptr,
          "", llvm::any_of(Words, namesSystemDirectory)};
}

using OptionsByDirectory = std::vector<std::pair<std::string, const Word *>>;

/// The options that may reject deprecations, in commands without sources.
OptionsByDirectory looseRejections(const BuildModel &Model) {
  OptionsByDirectory Found;
  for (const Command &Made : Model.commands())
    if (Made.Sources.empty())
      for (const Word &Each : Made.Words)
        if (!Each.has(Pinned | OtherPlatform) &&
            optionThatRejects({{&Each, true}}, /*ByNvcc=*/false, CodeSide::Host,
                              Outlook::Worst))
          Found.emplace_back(Made.Directory + "/", &Each);
  return Found;
}

/// An option in a build at or above \p Source, which no command names.
Rejection rejectionNearby(StringRef Source, const BuildModel &Model) {
  for (const auto &[Directory, Option] : Model.memo().get<OptionsByDirectory>(
           "loose rejections", [&] { return looseRejections(Model); }))
    if (Source.starts_with(Directory))
      return {Option, "it is not known which options this file gets"};
  return {};
}

Rejection rejectionAmong(const CommandIndex &All, StringRef Source,
                         CodeSide Side, const BuildModel &Model) {
  std::vector<const Command *> Commands = All.Compiling.lookup(Source);
  Rejection Found;
  size_t Rejecting = 0;
  for (const Command *Made : Commands) {
    OptionsOfSource Options(*Made, Source, All);
    const Word *Surely = Options.rejects(Side, Outlook::Best);
    Rejecting += Surely != nullptr;
    // Under a switch, a command speaks for the build only with all the others.
    if (Surely && passesOptionsOn(*Made) &&
        (!(Made->Marks & Switched) || Rejecting == Commands.size()))
      return {Surely, "", hasSystemHeaders(*Made, Model)};
    if (const Word *Option = Options.rejects(Side, Outlook::Worst))
      Found = {Option, "a switch or another option decides whether that holds"};
  }
  return Found;
}

} // namespace

Rejection rejectionOfDeprecations(StringRef Source, CodeSide Side,
                                  const BuildModel &Model) {
  const auto &All = Model.memo().get<CommandIndex>(
      "command index", [&] { return CommandIndex(Model.commands()); });
  std::vector<const Command *> Commands = All.Compiling.lookup(Source);
  if (Commands.empty()) {
    Rejection BuiltIn = rejectionByBuiltInRule(Source, Side, Model);
    return BuiltIn.Option ? BuiltIn : rejectionNearby(Source, Model);
  }
  Rejection Found = rejectionAmong(All, Source, Side, Model);
  if (!Found.Option || Found.isCertain())
    return Found;
  // A switch that is on by default leaves no doubt.
  const SourceFile &Root = *Commands.front()->Root;
  const auto &ByDefault =
      Model.memo().get<CommandIndex>("usual index of " + Root.path(), [&] {
        return CommandIndex(Model.usualCommands(Root));
      });
  Rejection Usual = rejectionAmong(ByDefault, Source, Side, Model);
  if (!Usual.Option && ByDefault.Compiling.contains(Source))
    Found.Doubt = "not with the default settings on Linux";
  return Usual.isCertain() ? Usual : Found;
}

bool mayRejectDeprecations(const BuildModel &Model) {
  return llvm::any_of(Model.commands(), [](const Command &Made) {
    return llvm::any_of(Made.Words, isAboutDeprecations);
  });
}

} // namespace cudamigrate::build
