#include "checks/cxx/sema/Kernels.h"
#include "checks/cxx/pp/Contexts.h"
#include "checks/cxx/sema/CudaStatements.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::cxx {

namespace {

/// The name in the declaration that has `__global__` at \p Specifier.
TokenIndex declaredName(const TokenStream &Tokens, TokenIndex Specifier) {
  TokenIndex At = Tokens.next(Specifier);
  while (Tokens.isWord(At) || Tokens.is(At, tok::coloncolon)) {
    std::optional<ArgumentList> List =
        Tokens.isWord(At) ? callOf(Tokens, At) : std::nullopt;
    TokenIndex Next = Tokens.next(List ? List->Close : At);
    // After __launch_bounds__(...) or a macro for it, the name is yet to come.
    if (List && Tokens.is(Next, tok::semi, tok::l_brace))
      return At;
    At = Next;
  }
  return NoToken;
}

/// Nothing for an explicit instantiation.
std::optional<Kernel> kernelAt(const TokenStream &Tokens,
                               TokenIndex Specifier) {
  TokenIndex Name = declaredName(Tokens, Specifier);
  std::optional<ArgumentList> Parameters = callOf(Tokens, Name);
  if (!Parameters)
    return std::nullopt;
  TokenIndex Begin = statementBegin(Tokens, Specifier);
  bool IsTemplate = Tokens.text(Begin) == "template";
  if (IsTemplate ? !Tokens.is(Tokens.next(Begin), tok::less)
                 : Tokens.text(Tokens.next(Begin)) == "template")
    return std::nullopt;
  // A full specialization is an ordinary function.
  IsTemplate &= !Tokens.is(Tokens.next(Tokens.next(Begin)), tok::greater);
  return Kernel{Name, IsTemplate,
                Tokens.is(Tokens.next(Parameters->Close), tok::l_brace)};
}

/// The declarations and definitions whose names the file spells.
std::vector<Kernel> kernelsIn(const SourceUnit &Unit) {
  std::vector<Kernel> Kernels;
  forEachSpecifier(Entity::Kernel, Unit, [&](const Occurrence &Specifier) {
    std::optional<Kernel> Found = kernelAt(*Specifier.Tokens, Specifier.At);
    if (!Found)
      return;
    Found->Name = spelledAt(Specifier, Found->Name);
    if (Found->Name != NoToken)
      Kernels.push_back(*Found);
  });
  return Kernels;
}

/// Whether \p Name is an argument of cudaLaunchKernel or its like.
bool isLaunchedByCall(const TokenStream &Tokens, TokenIndex Name) {
  TokenIndex Open = Tokens.parent(Name);
  // A cast may have its operand in parentheses.
  while (Tokens.is(Open, tok::l_paren) && !Tokens.isWord(Tokens.previous(Open)))
    Open = Tokens.parent(Open);
  StringRef Callee = Tokens.text(Tokens.previous(Open));
  return Callee.starts_with("cudaLaunch") && catalog::findSymbol(Callee);
}

/// Whether an instance of the template \p Name is passed on or stored, as for a
/// function that launches it. That needs its stub as much as a launch does.
bool isInstanceTaken(const TokenStream &Tokens, TokenIndex Name) {
  std::optional<ArgumentList> List = templateArgumentsOf(Tokens, Name);
  return List && Tokens.is(Tokens.next(List->Close), tok::comma, tok::r_paren,
                           tok::semi, tok::r_brace);
}

bool launchesAt(const SourceUnit &Unit, TokenIndex Name) {
  auto Launches = [](const TokenStream &Tokens, TokenIndex At) {
    return isLaunch(Tokens, At) || isLaunchedByCall(Tokens, At) ||
           isInstanceTaken(Tokens, At);
  };
  if (Unit.tokens()[Name].InDirective)
    return Launches(Unit.tokens(), Name) && Unit.isLive(Name);
  std::unique_ptr<Expansion> Expanded = expandAsCuda(Unit, Name);
  for (TokenIndex At = 0; Expanded && At < Expanded->tokens().size(); ++At)
    if (Expanded->origin(At) == Name && Launches(Expanded->tokens(), At))
      return true;
  return false;
}

bool defines(const SourceUnit &Unit, StringRef Name) {
  return llvm::any_of(kernelsIn(Unit), [&](const Kernel &Each) {
    return Each.HasBody && Unit.tokens().text(Each.Name) == Name;
  });
}

} // namespace

bool isLaunch(const TokenStream &Tokens, TokenIndex Name) {
  // The lexer may or may not have made one token of the three brackets.
  auto OpensLaunch = [&](TokenIndex At) {
    return Tokens.is(At, tok::lesslessless) ||
           (Tokens.is(At, tok::lessless) &&
            Tokens.is(Tokens.next(At), tok::less));
  };
  TokenIndex After = Tokens.next(Name);
  if (!OpensLaunch(After))
    if (std::optional<ArgumentList> List = templateArgumentsOf(Tokens, Name))
      After = Tokens.next(List->Close);
  return OpensLaunch(After);
}

/// False if a body plainly follows each `__global__`, with no comment or
/// directive before it. Spares the lexing of most files with kernels.
static bool mayOnlyDeclareKernel(const SourceUnit &Unit) {
  // A macro may stand for a whole declaration.
  if (spellingsOf(Entity::Kernel, Unit).size() > 1)
    return true;
  StringRef Text = Unit.file().text();
  while (!(Text = Text.split("__global__").second).empty()) {
    size_t End = Text.find_first_of(";{/#");
    if (!Text.substr(End).starts_with("{") ||
        !Text.take_front(End).rtrim().ends_with(")"))
      return true;
  }
  return false;
}

std::vector<Kernel> kernelsDefinedElsewhere(const SourceUnit &Unit) {
  if (Unit.options().Prefilters && !mayOnlyDeclareKernel(Unit))
    return {};
  const TokenStream &Tokens = Unit.tokens();
  std::vector<Kernel> All = kernelsIn(Unit);
  std::vector<Kernel> Elsewhere;
  for (const Kernel &Declared : All) {
    auto Defines = [&](const Kernel &Other) {
      return Other.HasBody &&
             Tokens.text(Other.Name) == Tokens.text(Declared.Name);
    };
    if (!Declared.HasBody && !Tokens[Declared.Name].InDirective &&
        llvm::none_of(All, Defines) && Unit.isLive(Declared.Name))
      Elsewhere.push_back(Declared);
  }
  return Elsewhere;
}

KernelUsers usersOf(const Kernel &Declared, const SourceUnit &Unit) {
  SourceIndex &Index = Unit.index();
  StringRef Name = Unit.tokens().text(Declared.Name);
  KernelUsers Users;
  std::vector<const SourceFile *> Definitions;
  std::vector<const SourceFile *> Launches;
  for (const SourceFile *File : Index.filesMentioning(Name)) {
    SourceUnit Other(Unit, *File);
    const TokenStream &Tokens = Other.tokens();
    if (defines(Other, Name)) {
      Definitions.push_back(File);
      llvm::append_range(Users.Defining, Other.contexts().mainFiles());
      continue;
    }
    for (TokenIndex At = 0; At < Tokens.size(); ++At)
      if (Tokens.text(At) == Name && launchesAt(Other, At)) {
        Launches.push_back(File);
        break;
      }
  }
  if (Definitions.empty())
    return {};
  for (const SourceFile *File : Launches) {
    SourceUnit Other(Unit, *File);
    for (StringRef Main : Other.contexts().mainFiles()) {
      const SourceFile *MainFile = Index.workspace().tryOpen(Main);
      if (!MainFile || MainFile->language() == Language::Header ||
          llvm::is_contained(Users.Defining, Main) ||
          llvm::is_contained(Users.Launching, Main))
        continue;
      if (llvm::is_contained(SourceUnit(Unit, *MainFile).includedFiles(),
                             &Unit.file()))
        Users.Launching.push_back(MainFile->path());
    }
  }
  return Users;
}

} // namespace cudamigrate::cxx
