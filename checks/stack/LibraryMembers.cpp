#include "checks/core/Sorting.h"
#include "checks/cxx/clang/LibraryPrelude.h"
#include "checks/cxx/pp/Contexts.h"
#include "checks/cxx/sema/FieldLookup.h"
#include "checks/cxx/sema/LibraryTypes.h"
#include "checks/stack/LibraryFinding.h"
#include "checks/stack/LibraryFix.h"
#include "llvm/ADT/SetVector.h"
#include <mutex>

namespace cudamigrate {
namespace {

using catalog::LibraryVersion;
using cxx::TokenIndex;
using cxx::Truth;
namespace tok = cxx::tok;

/// A word after '.', '->' or '::' that some class of a library has lost.
struct Access {
  TokenIndex Name = cxx::NoToken;
  std::optional<size_t> Arguments;
  /// As one of those classes lost it.
  catalog::Loss Possible;
};

/// Whether an access is to a lost member, in one unit.
struct AccessVerdict {
  Truth Holds = Truth::False;
  std::optional<catalog::Loss> Lost = {};
  /// The declarations give the object one type, whatever includes the file.
  bool IsSettled = false;
};

StringRef declarationsOf(const LibraryVersion &Version) {
  static std::mutex Lock;
  static llvm::StringMap<std::string> Written;
  std::scoped_lock Guard(Lock);
  std::string &Text = Written[Version.str()];
  if (Text.empty())
    Text = cxx::declareLibrary(Version);
  return Text;
}

/// Decides whose member a word is: by the declarations in reach where they
/// leave no doubt, and otherwise by Clang's AST.
class MemberChecker {
public:
  explicit MemberChecker(const cxx::SourceUnit &Unit)
      : Unit(Unit), Tokens(Unit.tokens()) {}

  Findings run() {
    for (TokenIndex At = 0; At < Tokens.size(); ++At)
      if (Tokens.is(Tokens.previous(At), tok::period, tok::arrow,
                    tok::coloncolon))
        if (const auto *Entry = Unit.index().watched().find(Tokens.text(At));
            Entry && Entry->IsLibraryMember)
          addAccess(At);
    Findings Found;
    for (const Access &Each : Accesses)
      check(Each, Found);
    return Found;
  }

private:
  LibraryVersion target(const catalog::StackLibrary &Library) const {
    return LibraryVersion::target(Library, Unit.options());
  }

  void addAccess(TokenIndex At) {
    std::optional<cxx::ArgumentList> Call = cxx::callOf(Tokens, At);
    std::optional<size_t> Arguments;
    if (Call && !Call->IsOpenEnded)
      Arguments = Call->Arguments.size();
    bool IsOfObject = cxx::isMemberAccess(Tokens, At);
    // `void Mine::destroy() {` declares a member.
    if (!IsOfObject && cxx::declarationAt(Tokens, At))
      return;
    auto [Entry, IsNew] = Losses.try_emplace({Tokens.text(At), Arguments});
    if (IsNew)
      catalog::forEachEndedEntity(
          [&, &Lost = Entry->second](const catalog::Entity &Each) {
            if (!Lost && Each.word() == Tokens.text(At) && Each.isMember() &&
                !Each.isPython())
              Lost = target(*Each.Library)
                         .lossOf(Each.scope(), Each.word(), Arguments);
          });
    if (Entry->second &&
        (!IsOfObject || Call.has_value() == (Entry->second->Old.Kind ==
                                             catalog::EntityKind::Method)))
      Accesses.push_back({At, Arguments, *Entry->second});
  }

  void check(const Access &Use, Findings &Found) {
    AccessVerdict Worst;
    bool IsLive = false;
    Unit.contexts().find(
        Tokens[Use.Name].Range.Begin,
        [&](const cxx::TranslationUnit &Context, const cxx::Reach &) {
          IsLive = true;
          AccessVerdict Here = judge(Unit.ownNames(Context), Use);
          if (Here.Holds != Truth::False)
            Worst = Here;
          return Here.Holds == Truth::True || Here.IsSettled;
        });
    StringRef Library = Use.Possible.Old.Library->Name;
    if (!Worst.Lost) {
      if (Trace *Reasons = IsLive ? Unit.traceOf(Use.Name) : nullptr)
        Reasons->note(Trace::Topic::Decision,
                      "'" + Tokens.text(Use.Name) +
                          "' is not found to be a member of a type of " +
                          Library + " that has lost it");
      return;
    }

    Finding &New = Found.emplace_back(stack::libraryFinding(
        Unit.file(), Tokens[Use.Name].Range, *Worst.Lost, Unit.options()));
    std::string Doubt = Unit.doubtAbout(Use.Name);
    if (Worst.Holds == Truth::Unknown)
      Doubt = ("it could not be established that the object is one of " +
               Library + "'s")
                  .str();
    if (!Doubt.empty())
      lowerByDoubt(New, Doubt);
    if (!Worst.IsSettled || Tokens[Use.Name].InDirective)
      return;
    if (Tokens.text(Use.Name) == "destroy")
      stack::replaceDestroy(Unit, Use.Name, *Worst.Lost, New);
    else
      stack::renameLibraryName(Unit, Use.Name, *Worst.Lost, New);
  }

  cxx::TypeGuess ownerType(cxx::OwnNames &Own, TokenIndex Name) const {
    TokenIndex Sign = Tokens.previous(Name);
    if (Tokens.is(Sign, tok::coloncolon))
      return resolveType(Own, Tokens,
                         {cxx::qualifiedName(Tokens, Name).Begin, Sign});
    return guessType(Own, Tokens,
                     cxx::postfixExpression(Tokens, Tokens.previous(Sign)));
  }

  AccessVerdict judge(cxx::OwnNames &Own, const Access &Use) {
    StringRef Word = Tokens.text(Use.Name);
    cxx::TypeGuess Owner = ownerType(Own, Use.Name);
    bool HasRival = false, NamesRival = false;
    for (const cxx::OwnDeclaration &Each : Own.named(Word))
      if (Each.Scope == cxx::OwnDeclaration::Level::Member) {
        HasRival = true;
        NamesRival |= Owner.has(Each.Owner);
      }
    // Whether a type that is named has lost the member, and whether one has it.
    std::optional<catalog::Loss> Lost;
    bool IsKept = NamesRival;
    auto Types = libraryTypesIn(Own, Owner);
    for (const catalog::Entity &Type : Types) {
      LibraryVersion Target = target(*Type.Library);
      if (auto Here = Target.lossOf(Type.Name, Word, Use.Arguments))
        Lost = Here;
      else
        IsKept |= Target.findLatest(Type.Name, Word).has_value();
    }
    if (Owner.isKnown() && Lost.has_value() != IsKept && !isHolders(Use, Owner))
      return {cxx::truthOf(!IsKept), Lost, /*IsSettled=*/true};

    // Only methods are worth a parse: a member such as `type` is everywhere.
    if (!cxx::isMemberAccess(Tokens, Use.Name) ||
        Use.Possible.Old.Kind != catalog::EntityKind::Method)
      return {Truth::False, {}, Owner.isKnown()};
    const catalog::StackLibrary &Library = *Use.Possible.Old.Library;
    if (!usesLibrary(Own, Library) ||
        (!Owner.isKnown() && isDetected(Own.unit(), Word)))
      return {};
    if (std::optional<AccessVerdict> ByClang = askClang(Own.unit(), Use))
      return *ByClang;
    if (Lost && !NamesRival && !isHolders(Use, Owner))
      return {Truth::Unknown, Lost};
    // A template or a macro may be meant for the library's objects alone.
    if (!Owner.isKnown() && !HasRival && !Use.Possible.KeepsName)
      return {Truth::Unknown, Use.Possible};
    return {};
  }

  /// Whether the member may be that of a wrapper or container around the class,
  /// as in `holder.destroy()`: the type has more names than the class's own.
  bool isHolders(const Access &Use, const cxx::TypeGuess &Owner) const {
    TokenIndex Sign = Tokens.previous(Use.Name);
    return Tokens.is(Sign, tok::period) &&
           !Tokens.is(Tokens.previous(Sign), tok::r_paren) &&
           llvm::count_if(Owner.Names, [](StringRef Name) {
             return !Name.contains("::");
           }) > 1;
  }

  /// Nothing if Clang cannot type the access.
  std::optional<AccessVerdict> askClang(const cxx::TranslationUnit &Context,
                                        const Access &Use) {
    LibraryVersion Target = target(*Use.Possible.Old.Library);
    auto [Entry, IsNew] = Parsed.try_emplace(&Context);
    if (IsNew && Parsed.size() > limits::ClangUnits.Most) {
      Unit.index().noteLimit(Unit.file(), limits::ClangUnits);
    } else if (IsNew) {
      llvm::SetVector<StringRef> Words;
      for (const Access &Each : Accesses)
        Words.insert(Tokens.text(Each.Name));
      Entry->second = parseMemberAccesses(
          Context, Unit.file(), Target.library().Namespaces.front(),
          Words.getArrayRef(), declarationsOf(Target));
    }
    auto Owners = Entry->second.find(Tokens[Use.Name].Range.Begin);
    if (Owners == Entry->second.end())
      return std::nullopt;
    // A template has many; the first by name keeps the message the same.
    for (StringRef Class : sortedKeys(Owners->second))
      if (auto Lost =
              Target.lossOf(Class, Tokens.text(Use.Name), Use.Arguments);
          Lost && !hasOwnCopy(Context, Target.library()))
        return AccessVerdict{Truth::True, Lost};
    return AccessVerdict();
  }

  const cxx::SourceUnit &Unit;
  const cxx::TokenStream &Tokens;
  std::vector<Access> Accesses;
  std::map<std::pair<StringRef, std::optional<size_t>>,
           std::optional<catalog::Loss>>
      Losses;
  std::map<const cxx::TranslationUnit *, cxx::MemberAccesses> Parsed;
};

} // namespace

Findings checkLibraryMembers(const cxx::SourceUnit &Unit) {
  return cxx::mayNameLibraryMember(Unit) ? MemberChecker(Unit).run()
                                         : Findings();
}

} // namespace cudamigrate
