#include "checks/build/eval/IncludedFiles.h"
#include "checks/build/eval/Evaluator.h"
#include "checks/build/eval/Toolkit.h"
#include "checks/core/ReadingFile.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudamigrate::build {

namespace path = llvm::sys::path;

IncludedFiles::IncludedFiles(Evaluator &Run, BuildTree &Tree,
                             const SourceFile &Root)
    : Run(Run), Tree(Tree), Root(Root), Current(&Root),
      Directory(path::parent_path(Root.path())) {}

const Node &IncludedFiles::bodyOf(const SourceFile &File) {
  Language Lang = &File == &Root ? Run.Start.Lang : Run.rules().Includes;
  Run.Found.noteReading(File, Lang);
  return Tree.Programs.program(File, Lang, &Root).Body;
}

const SourceFile *IncludedFiles::find(const Node &Code) {
  // The root's own path is one name, even with blanks in it.
  if (Code.Args.size() == 1 && Code.Args[0].spelling() == Root.path())
    return &Root;
  for (const Node &Each : Code.Args)
    for (const Value &Name :
         Run.evaluate(Each).elements(Run.rules().SettingSeparators))
      if (const SourceFile *File = find(Name))
        return File;
  return nullptr;
}

const SourceFile *IncludedFiles::find(const Value &Path) {
  for (StringRef From : {Directory, path::parent_path(Current->path())})
    if (const SourceFile *File = Tree.Paths.find(Path, From))
      return File;
  return nullptr;
}

bool IncludedFiles::leadsTo(const Value &Paths, const SourceFile &File,
                            bool MustExist) {
  return llvm::any_of(Paths.elements(Blanks), [&](const Value &Path) {
    const SourceFile *Found = find(Path);
    if (!Found && MustExist && Path.Pieces.size() > 1 &&
        Path.Pieces.back().Spelling.starts_with("/"))
      Found = find(Value::unknown() + Value(ArrayRef(Path.Pieces).take_back()));
    return Found == &File;
  });
}

void IncludedFiles::runRoot() {
  Run.Dialect->begin(Root);
  runDirectory(Root);
}

Value IncludedFiles::include(const Node &Code) {
  if (const SourceFile *File = find(Code))
    Code.Does == Op::Include ? runFile(*File) : runDirectory(*File);
  return Value();
}

Value IncludedFiles::includeEach(const Node &Code) {
  Value Paths = Run.evaluate(Code.Args[0]);
  auto Ways = Paths.alternatives(limits::OperandCombinations);
  llvm::SmallPtrSet<const SourceFile *, 4> Done;
  for (const Value &Path : Paths.elements(Blanks)) {
    const SourceFile *File = find(Path);
    bool IsOneOfSeveral = Path.marks() & Switched;
    if (!File || (!Done.insert(File).second && IsOneOfSeveral))
      continue;
    auto HasIt = [&](const Value &Way) {
      return leadsTo(Way, *File, /*MustExist=*/Code.Name != MayBeAbsent);
    };
    auto Follow = [&] { return runFile(*File), Value(); };
    if (IsOneOfSeveral && (!Ways || !llvm::all_of(*Ways, HasIt)))
      Run.Flow.perhaps(0, Follow);
    else
      Follow();
    if (Run.Flow.isLeaving() || Run.Work.isSpent())
      break;
  }
  return Value();
}

void IncludedFiles::runFile(const SourceFile &File) {
  bool IsNew = Loaded.insert(&File).second;
  if ((Run.rules().ImportsOnce && !IsNew) || !Running.insert(&File).second)
    return;
  ReadingFile Reading(File.path());
  if (&File != &Root)
    Run.Found.reach(File);
  const Node &Body = bodyOf(File);
  if (IsNew)
    Run.Used.note(Body);
  {
    llvm::SaveAndRestore Inside(Current, &File),
        Charged(Run.Work.InFile, &File);
    Narrator::Within Included = Run.Story.file(File);
    Run.Dialect->enterFile(File);
    Run.Flow.returnable(Body);
  }
  Run.Dialect->enterFile(*Current);
  Running.erase(&File);
}

void IncludedFiles::runDirectory(const SourceFile &File) {
  llvm::SaveAndRestore Inside(Directory, path::parent_path(File.path()));
  if (Run.rules().SubdirectoryShares && &File != &Root)
    return runFile(File);
  // What a directory finds out about the toolkit stays in that directory.
  llvm::SaveAndRestore Known(Run.Dialect->Progress);
  size_t Checkpoint = Run.Vars.checkpoint();
  size_t FirstCommand = Run.Found.commands().size();
  bool IsTop = Loaded.empty();
  Run.Dialect->enterDirectory();
  runFile(File);
  if (IsTop) {
    Run.Flow.resume();
    Run.Calls.runUncalled();
    if (Run.StopsEarly)
      Run.Work.end();
    Run.Found.noteEndOfFiles();
    runPostponed();
  }
  Run.Dialect->leaveDirectory(FirstCommand);
  Run.Found.toolSettings();
  Variables::Changes Inner = Run.Vars.takeBack(Checkpoint);
  if (IsTop)
    Run.Found.unread(Inner);
  else
    Run.Vars.keepExported(Inner);
}

Value IncludedFiles::postpone(const Node &Body) {
  Postponed.emplace_back(&Body, Run.Flow.Path);
  return Value();
}

void IncludedFiles::runPostponed() {
  // Running them may postpone more.
  for (size_t I = 0; I < Postponed.size(); ++I) {
    llvm::SaveAndRestore Conditions(Run.Flow.Path, Postponed[I].second);
    size_t Checkpoint = Run.Vars.checkpoint();
    Run.Flow.enclosed(*Postponed[I].first);
    Run.Vars.takeBack(Checkpoint);
  }
}

void IncludedFiles::passOver(const Node &Dead) {
  llvm::SaveAndRestore InFile(Current);
  SmallVector<std::pair<const Node *, const SourceFile *>> Left{
      {&Dead, Current}};
  auto Visit = [&](const Node &Each) {
    Run.Work.spend(1);
    if (Each.Does == Op::Assign || Each.Does == Op::Append) {
      std::string Name = Each.Args[0].spelling();
      if (!Name.empty() && !Run.Vars.find(Name) && !namesToolkitVersion(Name))
        Run.Vars.set(Name, Value::special(Piece::Unset).marked(VersionGuarded));
    } else if (Each.Does == Op::Include || Each.Does == Op::Subdirectory) {
      if (const SourceFile *File = find(Each); File && Run.Found.reach(*File)) {
        Run.Story.passOver(*File);
        Left.push_back({&bodyOf(*File), File});
      }
    }
  };
  while (!Left.empty()) {
    auto [Code, File] = Left.pop_back_val();
    Current = File;
    walk(*Code, Visit);
  }
}

} // namespace cudamigrate::build
