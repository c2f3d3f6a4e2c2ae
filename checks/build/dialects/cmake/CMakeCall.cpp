#include "checks/build/dialects/cmake/CMakeCall.h"
#include "checks/build/ir/OneOf.h"

namespace cudamigrate::build {

std::string CMakeCommand::keyword(size_t I) const {
  return I < Args.size() && !Args[I].IsQuoted ? Args[I].Code.spelling() : "";
}

size_t CMakeCommand::find(StringRef Keyword, size_t From) const {
  size_t I = std::min(From, Args.size());
  while (I < Args.size() && keyword(I) != Keyword)
    ++I;
  return I;
}

size_t CMakeCommand::cacheKeyword() const {
  // A type and a help text follow it, and perhaps FORCE.
  size_t At = find("CACHE", 1);
  while (At < Args.size() && At + 3 != Args.size() &&
         !(At + 4 == Args.size() && isOneOf(keyword(At + 3), {"FORCE", ""})) &&
         !isOneOf(keyword(At + 1),
                  {"BOOL", "FILEPATH", "INTERNAL", "PATH", "STRING"}))
    At = find("CACHE", At + 1);
  return At;
}

std::vector<CMakeCommand::Argument> CMakeCommand::languages() const {
  std::vector<Argument> Found;
  for (size_t I = 0; I < Args.size(); ++I)
    // A variable in the place of the project's name may hold the rest too.
    if (I == 0 ? Name != "project" || Args[0].Code.Does != Op::Literal
               : !isOneOf(keyword(I - 1), {"DESCRIPTION", "HOMEPAGE_URL"}))
      Found.push_back(Args[I]);
  return Found;
}

Node CMakeCommand::operator[](size_t I) const {
  return I < Args.size() ? Args[I].Code : concat({});
}

Node CMakeCommand::joined(size_t Begin, size_t End, StringRef Between) const {
  std::vector<Node> Parts;
  for (size_t I = Begin; I < std::min(End, Args.size()); ++I)
    Parts.push_back(Args[I].Code);
  return concat(std::move(Parts), Between);
}

std::pair<size_t, size_t> CMakeCommand::unquotedArchitectures() const {
  size_t Begin = find("CUDA_ARCHITECTURES") + 1, End = Begin;
  while (keyword(End).find_first_of("123456789") == 0)
    ++End;
  return {Begin, End};
}

Node withArguments(Op Does, const CMakeCommand &Call) {
  Node Result = node(Does).named(Call.Name).at(Call.Where);
  for (const CMakeCommand::Argument &Each : Call.Args)
    Result.add(Each.IsQuoted ? node(Op::Item, Each.Code) : Each.Code);
  return Result;
}

Node callIfDefined(const CMakeCommand &Call) {
  Node Own = withArguments(Op::Call, Call);
  Own.IfUndefined = Fallback::Skip;
  return Own;
}

} // namespace cudamigrate::build
