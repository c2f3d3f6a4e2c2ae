#include "checks/build/dialects/RunOrder.h"
#include "checks/build/model/BuildModel.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

namespace path = llvm::sys::path;

bool readsAny(ArrayRef<StringRef> Read, const llvm::StringSet<> &Names) {
  return llvm::any_of(Read,
                      [&](StringRef Each) { return Names.contains(Each); });
}

std::vector<StringRef> RunOrder::Step::reads(ByteRange Range) const {
  std::vector<StringRef> Names;
  for (ByteRange Each : Places->referencesIn(Range))
    Names.push_back(File->text(Each));
  return Names;
}

bool RunOrder::Step::isGivenName(StringRef Variable) const {
  return Does->Is == Layout::Statement::Runs &&
         llvm::any_of(Places->wordsOf(*Does), [&](const Layout::Item &Each) {
           return File->text(Each.Text) == Variable;
         });
}

RunOrder::RunOrder(const BuildModel &Model, const SourceFile &Root,
                   const SourceFile &Wanted)
    : Model(Model), Files(Model.filesReadFrom(Root)) {
  Step Top;
  Top.Directory = path::parent_path(Root.path());
  addFile(Root, Top);
  Reached = Visited;
  if (!reaches(Wanted)) {
    Unplaced = &Wanted;
    Visited.clear();
    Uncalled.clear();
    Steps.clear();
    addFile(Root, Top);
  }
  // What has no known place may run at any time, so it counts as late.
  Top.IsConditional = true;
  addFile(Wanted, Top);
  for (const SourceFile *Each : Files)
    addFile(*Each, Top);
  for (auto &[Function, Each] : Uncalled)
    Steps.push_back(Each);
  for (auto [I, Each] : llvm::enumerate(Steps))
    if (Each.Does->assigns())
      Assignments[Each.Does->Name].push_back(I);
}

const SourceFile *RunOrder::resolve(const Step &Include) const {
  llvm::SmallString<256> Beside(path::parent_path(Include.File->path()));
  path::append(Beside, Include.Does->Name);
  path::remove_dots(Beside, /*remove_dot_dot=*/true);
  std::string Tail = "/" + StringRef(Include.Does->Name).ltrim("./").str();
  const SourceFile *Found = nullptr;
  for (const SourceFile *Each : Files)
    if (Each->path() == Beside || (!Found && Each->path().ends_with(Tail)))
      Found = Each;
  return Found;
}

void RunOrder::addFile(const SourceFile &File, Step Around) {
  const Program *Read = Model.readingOf(File).Read;
  if (!Read || !Visited.insert(&File).second)
    return;
  if (path::filename(File.path()) == "CMakeLists.txt")
    Around.Directory = path::parent_path(File.path());
  for (const Layout::Statement &Each : Read->Places.Statements) {
    Step Next{&File, &Read->Places,
              &Each, Around.IsConditional || Each.Block != 0,
              false, Around.Directory};
    if (unsigned Function = Read->Places.functionOf(Each.Block))
      Uncalled.emplace_back(Read->Places.Blocks[Function].Name, Next);
    else
      add(Next);
  }
}

void RunOrder::add(Step Next) {
  Steps.push_back(Next);
  if (Next.Does->Is == Layout::Statement::Includes) {
    const SourceFile *Included = resolve(Next);
    if (!Included)
      Included = std::exchange(Unplaced, nullptr);
    Steps.back().IsUnread = !Included;
    if (Included)
      addFile(*Included, Next);
  } else if (Next.Does->Is == Layout::Statement::Runs &&
             !Next.Does->Name.empty()) {
    std::vector<Step> Body;
    llvm::erase_if(Uncalled, [&](const std::pair<StringRef, Step> &Each) {
      if (Each.first == Next.Does->Name)
        Body.push_back(Each.second);
      return Each.first == Next.Does->Name;
    });
    for (Step &Each : Body) {
      Each.Directory = Next.Directory;
      add(Each);
    }
  }
}

size_t RunOrder::indexOf(const Layout::Statement &Wanted) const {
  return llvm::find_if(Steps,
                       [&](const Step &Each) { return Each.Does == &Wanted; }) -
         Steps.begin();
}

const RunOrder::Step *RunOrder::commandAt(Origin Where) const {
  for (const Step &Each : llvm::reverse(Steps))
    if (Each.File == Where.File && Each.Does->Is == Layout::Statement::Runs &&
        Each.Does->Range.contains(Where.Range.Begin))
      return &Each;
  return nullptr;
}

ArrayRef<size_t> RunOrder::assignmentsOf(StringRef Name) const {
  auto Found = Assignments.find(Name);
  return Found == Assignments.end() ? ArrayRef<size_t>()
                                    : ArrayRef(Found->second);
}

llvm::StringSet<> RunOrder::sourcesOf(ArrayRef<StringRef> Names) const {
  llvm::StringSet<> Found;
  for (std::vector<StringRef> Open = Names.vec(); !Open.empty();) {
    StringRef Name = Open.back();
    Open.pop_back();
    if (Found.insert(Name).second)
      for (size_t At : assignmentsOf(Name))
        llvm::append_range(Open, Steps[At].reads());
  }
  return Found;
}

llvm::StringSet<> RunOrder::carriersOf(ArrayRef<StringRef> Names) const {
  llvm::StringSet<> Found;
  Found.insert(Names.begin(), Names.end());
  for (size_t Before = 0; std::exchange(Before, Found.size()) < Found.size();)
    for (const Step &Each : Steps)
      if (Each.Does->assigns() && readsAny(Each.reads(), Found))
        Found.insert(Each.Does->Name);
  return Found;
}

} // namespace cudamigrate::build
