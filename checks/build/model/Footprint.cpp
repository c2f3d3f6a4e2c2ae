#include "checks/build/model/Footprint.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/model/ObjectNames.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

namespace path = llvm::sys::path;

Footprint::Mentions::Mentions(const BuildModel &Model,
                              ArrayRef<Command> Commands) {
  for (const Command &Made : Commands)
    for (const Word &Each : Made.Words)
      if (Each.isLive() && Made.Shape <= Form::Call)
        add(Model, Made, Each);
}

void Footprint::Mentions::add(const BuildModel &Model, const Command &Made,
                              const Word &Each) {
  StringRef Text = Each.Text, Name = path::filename(Text);
  if (!Name.contains('.'))
    return;
  bool IsObject = isOneOf(path::extension(Name), {".o", ".obj"});
  if (!IsObject && !isSource(languageOf(Name)))
    return;
  Traits Marks = Each.Marks | Made.Marks;
  // A command line is recorded once for each setting of its flags, too.
  bool IsLine = Made.Shape == Form::Run;
  Standing Has =
      standingWith(IsLine && !Each.has(Optional) ? Marks & ~Switched : Marks);
  if (IsObject) {
    if (!Text.starts_with("/") || Text.starts_with(Made.Directory))
      Objects[objectStem(Name)].push_back({Name, Made.Directory, Has});
    return;
  }
  bool IsUnknown = Name.contains("${");
  bool IsRule =
      IsLine && (IsUnknown || Name.find_first_of("%*") != StringRef::npos);
  std::vector<std::string> Sources = Model.sourcesNamedBy(Each, Made.Directory);
  for (const std::string &Source : Sources) {
    raise(IsRule ? ByRule : IsUnknown ? ByUnknownName : Named, Source, Has);
    NamesSources |= isMainFile(languageOf(Source));
  }
  if (Sources.empty() && Has >= Standing::Doubtful)
    Lost.insert(Name);
}

static std::optional<Standing> find(const llvm::StringMap<Standing> &All,
                                    StringRef Source) {
  auto Found = All.find(Source);
  return Found == All.end() ? std::nullopt : std::optional(Found->second);
}

std::optional<Standing> Footprint::Mentions::named(StringRef Source) const {
  std::optional<Standing> Best = find(Named, Source);
  if (auto Found = Objects.find(objectStem(Source)); Found != Objects.end())
    for (auto [Name, Directory, Has] : Found->second)
      if (Source.starts_with(Directory))
        Best = std::max(Best, std::optional(Has));
  return Best;
}

std::string Footprint::guessAbout(StringRef Source) const {
  const Mentions &Naming = Now.named(Source) ? Now : Ever;
  auto Found = Naming.Objects.find(objectStem(Source));
  // Only the lowest standings would silence its findings.
  if (Found == Naming.Objects.end() || Naming.Named.contains(Source) ||
      standingByNames(Source) > Standing::OtherPlatform)
    return "";
  bool HasRule = Now.ByRule.contains(Source) || Ever.ByRule.contains(Source);
  for (const Object &Each : Found->second) {
    StringRef Stem = path::stem(Each.Name);
    if (Source.starts_with(Each.Directory) &&
        (!HasRule ||
         (Stem != path::stem(Source) && Stem != path::filename(Source)) ||
         sharesObjectName(Source, Each.Directory, Tree)))
      return describeGuess(Each.Name, Convention::ObjectOfSource);
  }
  return "";
}

Standing Footprint::standingOf(StringRef Source) const {
  return guessAbout(Source).empty() ? standingByNames(Source)
                                    : Standing::Doubtful;
}

Standing Footprint::standingByNames(StringRef Source) const {
  std::optional<Standing> Named = Now.named(Source);
  std::optional<Standing> Perhaps = find(Now.ByUnknownName, Source);
  if (Now.Lost.contains(path::filename(Source)))
    Perhaps = Standing::Switched;
  // A rule compiles only what something asks for.
  if (!Named && Ever.named(Source))
    return Perhaps ? Standing::Doubtful : Standing::LeftOut;
  if (Named == Standing::Doubtful && !Perhaps)
    return Standing::Doubtful;
  if (auto Best = std::max({Named, Perhaps, find(Now.ByRule, Source)}))
    return *Best;
  if (Ever.ByRule.contains(Source))
    return Standing::LeftOut;
  return Now.NamesSources ? Standing::Unnamed : Standing::Built;
}

} // namespace cudamigrate::build
