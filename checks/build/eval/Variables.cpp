#include "checks/build/eval/Variables.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

Value *Variables::valueIn(Changes &Some, StringRef Name) {
  auto Found = llvm::partition_point(
      Some, [&](const Change &Each) { return Each.Name < Name; });
  return Found != Some.end() && Found->Name == Name && Found->New ? &*Found->New
                                                                  : nullptr;
}

const Value *Variables::find(StringRef Name) const {
  auto Found = Watchers ? Table.try_emplace(Name).first : Table.find(Name);
  if (Found == Table.end())
    return nullptr;
  const State &Now = Found->second;
  if (Watchers)
    Touched.emplace_back(&Now, Now.Version);
  return Now.Held ? &*Now.Held : nullptr;
}

void Variables::set(StringRef Name, std::optional<Value> New) {
  restore(Name, {std::move(New), ++LastVersion});
}

void Variables::restore(StringRef Name, State Saved) {
  auto &Entry = *Table.try_emplace(Name).first;
  // A loop that keeps appending needs only the value from before it.
  if (Journal.size() == LastCheckpoint || Journal.back().first != &Entry)
    Journal.emplace_back(&Entry, std::move(Entry.second));
  Entry.second = std::move(Saved);
  if (Watchers && Entry.second.Version == LastVersion)
    Touched.emplace_back(&Entry.second, LastVersion);
}

size_t Variables::checkpoint() {
  OuterCheckpoints.push_back(LastCheckpoint);
  return LastCheckpoint = Journal.size();
}

Variables::Changes Variables::takeBack(size_t Checkpoint) {
  // Sorted, the first step of each variable holds its state at the checkpoint.
  SmallVector<std::pair<StringRef, size_t>, 16> Steps;
  for (size_t I = Checkpoint; I < Journal.size(); ++I)
    Steps.emplace_back(Journal[I].first->first(), I);
  llvm::sort(Steps);
  Changes Latest;
  const char *Done = nullptr;
  for (auto [Name, I] : Steps) {
    if (std::exchange(Done, Name.data()) == Name.data())
      continue;
    auto &[Entry, Old] = Journal[I];
    if (Entry->second.Version != Old.Version)
      Latest.push_back({Name, std::move(Entry->second.Held)});
    Entry->second = std::move(Old);
  }
  Journal.resize(Checkpoint);
  LastCheckpoint = OuterCheckpoints.back();
  OuterCheckpoints.pop_back();
  return Latest;
}

std::optional<Variables::Inputs>
Variables::inputsOf(function_ref<void()> Follow) {
  size_t First = Touched.size(), Start = LastVersion;
  ++Watchers;
  Follow();
  --Watchers;
  auto Own = ArrayRef(Touched).drop_front(First);
  std::optional<Inputs> Read;
  if (llvm::all_of(Own,
                   [&](auto Each) { return Each.first->Version <= Start; })) {
    Read.emplace();
    llvm::copy_if(Own, std::back_inserter(*Read),
                  [&](auto Each) { return Each.second <= Start; });
    std::sort(Read->begin(), Read->end());
    Read->erase(llvm::unique(*Read), Read->end());
    Touched.resize(First);
    llvm::append_range(Touched, *Read);
  }
  if (!Watchers)
    Touched.clear();
  return Read;
}

bool Variables::reread(const Inputs &Read) {
  if (llvm::any_of(
          Read, [](auto Each) { return Each.first->Version != Each.second; }))
    return false;
  if (Watchers)
    llvm::append_range(Touched, Read);
  return true;
}

} // namespace cudamigrate::build
