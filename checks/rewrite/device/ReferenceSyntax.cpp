#include "checks/rewrite/device/ReferenceSyntax.h"
#include "checks/rewrite/Lines.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate::rewrite {

using Purpose = TypeSpelling::Purpose;

std::string ReferenceType::fetched() const {
  if (Arguments.empty())
    return "";
  if (Arguments.size() < 3 || Arguments[2] == "cudaReadModeElementType")
    return Arguments.front();
  llvm::Regex Integer(
      "^((un)?signed )?(u?char|u?short|short int|u?int(8|16)_t)([124]?)$");
  SmallVector<StringRef> Groups;
  if (Arguments[2] != "cudaReadModeNormalizedFloat" ||
      !Integer.match(Arguments.front(), &Groups))
    return "";
  return ("float" + Groups.back()).str();
}

StringRef ReferenceType::object() const {
  return IsTexture ? "cudaTextureObject_t" : "cudaSurfaceObject_t";
}

StringRef ReferenceType::helper() const {
  if (IsBase)
    return "ReferenceCompat";
  return IsTexture ? "TextureCompat" : "SurfaceCompat";
}

Error notPlain(Spot Declaration) {
  return byHand("the declaration at " + placeOf(Declaration) +
                " is not a plain one");
}

/// Reads `a, b;` from \p At on. A macro may leave the ';' to its user.
static bool readDeclarators(const TokenStream &Tokens, TokenIndex At,
                            SmallVectorImpl<TokenIndex> &Declared) {
  for (; Tokens.isWord(At); At = Tokens.next(Tokens.next(At))) {
    Declared.push_back(At);
    if (!Tokens.is(Tokens.next(At), tok::comma))
      return Tokens.is(Tokens.next(At), tok::semi, tok::eof);
  }
  return false;
}

static Purpose readPurpose(TypeSpelling &Spelling) {
  const TokenStream &Tokens = *Spelling.Name.Tokens;
  TokenIndex Begin = Spelling.Name.At, After = Tokens.next(Spelling.Last);
  if (Tokens.text(Tokens.previous(Begin)) == "struct")
    Begin = Tokens.previous(Begin);
  TokenIndex First = cxx::statementBegin(Tokens, Begin);
  TokenIndex Before = Tokens.previous(Begin);
  bool IsBase = Spelling.Type.IsBase;

  if (Tokens.is(Tokens.parent(Begin), tok::l_paren) &&
      !cxx::enclosingFunction(Tokens, Begin) && !Tokens[Begin].InDirective) {
    TokenIndex End = Tokens.findWord({After, Tokens.size()}, {",", ")", "="});
    if (End != NoToken && End > After && Tokens.isWord(End - 1))
      Spelling.Declared.push_back(End - 1);
    return Purpose::Parameter;
  }
  if (IsBase && Tokens.text(After) == "const")
    After = Tokens.next(After);
  if (IsBase && Tokens.is(After, tok::star, tok::amp, tok::semi))
    return Purpose::Pointer;

  if (!IsBase && !Spelling.IsThroughAlias) {
    const cxx::Directive *Line = Tokens.directiveAround(Begin);
    if (Line && Before == NoToken && After == NoToken &&
        !Tokens.macroParameters(*Line))
      Spelling.Declared.push_back(Line->operands().Begin);
    else if (Tokens.text(First) == "using" && First + 3 == Begin &&
             Tokens.is(After, tok::semi))
      Spelling.Declared.push_back(First + 1);
    else if (Tokens.text(Before) == "typedef" &&
             !readDeclarators(Tokens, After, Spelling.Declared))
      return Purpose::Unknown;
    if (!Spelling.Declared.empty())
      return Purpose::Alias;
  }

  if (Tokens.text(Before) == "static" || Tokens.text(Before) == "extern")
    Begin = Spelling.Storage = Before;
  bool IsPlain = First == Begin && isAtNamespaceScope(Tokens, Begin) &&
                 (!IsBase || Tokens.text(Spelling.Storage) == "extern") &&
                 readDeclarators(Tokens, After, Spelling.Declared);
  return IsPlain ? Purpose::Variables : Purpose::Unknown;
}

static std::optional<TypeSpelling> directSpellingAt(Spot Name) {
  const TokenStream &Tokens = *Name.Tokens;
  TypeSpelling Found{
      Name,
      Name.At,
      {Name.text().starts_with("texture"), Name.text().ends_with("Reference")}};
  if (cxx::isMemberAccess(Tokens, Name.At) ||
      cxx::qualifiedName(Tokens, Name.At).size() > 2 ||
      (Found.Type.IsBase && isHidden(Name)))
    return std::nullopt;
  if (!Found.Type.IsBase) {
    std::optional<ArgumentList> Types =
        cxx::templateArgumentsOf(Tokens, Name.At);
    if (!Types)
      return std::nullopt;
    if (Types->Arguments.empty() ||
        Types->Arguments.back().contains(Types->Close))
      return Found;
    Found.Last = Types->Close;
    for (TokenRange Each : Types->Arguments)
      Found.Type.Arguments.push_back(oneLine(Tokens, Each));
  }
  Found.For = readPurpose(Found);
  return Found;
}

ArrayRef<TypeSpelling>
ReferenceReader::directSpellingsOf(const SourceFile &File) {
  cxx::SourceIndex &Index = Names.index();
  auto Search = [&] {
    std::vector<TypeSpelling> Direct;
    for (StringRef Word :
         {"texture", "surface", "textureReference", "surfaceReference"})
      if (Index.hasWord(File, Word))
        for (Spot Each : spellingsIn(Index.tokens(File), Word))
          if (std::optional<TypeSpelling> Found = directSpellingAt(Each))
            Direct.push_back(std::move(*Found));
    return Direct;
  };
  return Index.rememberAs<std::vector<TypeSpelling>>(
      "reference types in " + File.path(), Search);
}

ArrayRef<TypeSpelling> ReferenceReader::spellingsOf(const SourceFile &File) {
  auto [Known, IsNew] = All.try_emplace(&File);
  std::vector<TypeSpelling> &Found = Known->second;
  if (!IsNew)
    return Found;
  Found = directSpellingsOf(File).vec();
  auto AddUsesOf = [&](const TypeSpelling &Alias, Spot Name) {
    if (!Names.index().hasWord(File, Name.text()))
      return;
    for (Spot Each : spellingsIn(Names.index().tokens(File), Name.text())) {
      if (Each == Name || cxx::isMemberAccess(*Each.Tokens, Each.At) ||
          isHidden(Each))
        continue;
      Found.push_back({Each, Each.At, Alias.Type, /*IsThroughAlias=*/true});
      Found.back().For = readPurpose(Found.back());
    }
  };
  for (const SourceFile *Other : Names.compiledWith(File))
    for (const TypeSpelling &Each : directSpellingsOf(*Other))
      if (Each.For == Purpose::Alias)
        for (TokenIndex Name : Each.Declared)
          AddUsesOf(Each, {Each.Name.Tokens, Name});
  return Found;
}

Expected<std::vector<ReferenceVariable>>
ReferenceReader::variablesOf(const TypeSpelling &Spelling) {
  std::vector<ReferenceVariable> Found;
  const TokenStream &Tokens = *Spelling.Name.Tokens;
  const cxx::Directive *Line = Tokens.directiveAround(Spelling.Name.At);
  if (!Line) {
    for (TokenIndex Name : Spelling.Declared)
      Found.push_back(
          {{&Tokens, Name}, {&Tokens, Name}, Spelling.Type, &Spelling});
    return Found;
  }

  auto Parameters =
      Tokens.macroParameters(*Line).value_or(SmallVector<StringRef, 4>());
  for (Spot Use : Names.usesOfMacro({&Tokens, Line->operands().Begin})) {
    const TokenStream &Theirs = *Use.Tokens;
    auto Call = cxx::callOf(Theirs, Use.At);
    StringRef Before = Theirs.text(Theirs.previous(Use.At));
    if (Theirs[Use.At].InDirective || !isAtNamespaceScope(Theirs, Use.At) ||
        Before == "static" || Before == "extern" ||
        Parameters.size() != (Call ? Call->Arguments.size() : 0))
      return notPlain(Use);
    auto ArgumentFor = [&](StringRef Word) {
      const StringRef *Parameter = llvm::find(Parameters, Word);
      return Parameter == Parameters.end()
                 ? TokenRange()
                 : Call->Arguments[Parameter - Parameters.begin()];
    };
    ReferenceType Type = Spelling.Type;
    for (std::string &Each : Type.Arguments)
      if (TokenRange Given = ArgumentFor(Each); !Given.empty())
        Each = oneLine(Theirs, Given);
      else if (llvm::any_of(Parameters, [&](StringRef Parameter) {
                 return cxx::containsWord(Each, Parameter);
               }))
        return notPlain(Use);
    for (TokenIndex Name : Spelling.Declared) {
      TokenRange Given = ArgumentFor(Tokens.text(Name));
      if (Given.size() > 1)
        return notPlain(Use);
      Found.push_back(
          {Given.empty() ? Spot{&Tokens, Name} : Spot{&Theirs, Given.Begin},
           Use, Type, &Spelling});
    }
  }
  return Found;
}

std::optional<ReferenceVariable> ReferenceReader::variableAt(Spot Name) {
  auto [Known, IsNew] = Variables.try_emplace(&Name.file());
  auto Add = [&](const TypeSpelling &Spelling) {
    if (auto Found = llvm::expectedToOptional(variablesOf(Spelling)))
      for (ReferenceVariable &Each : *Found)
        Known->second.try_emplace(Each.Name, Each);
  };
  // The macro that declares it may be in another file.
  if (IsNew)
    for (const SourceFile *File : Names.compiledWith(Name.file()))
      for (const TypeSpelling &Each : spellingsOf(*File))
        if (Each.For == Purpose::Variables)
          Add(Each);
  auto Found = Known->second.find(Name);
  return Found == Known->second.end() ? std::nullopt
                                      : std::optional(Found->second);
}

} // namespace cudamigrate::rewrite
