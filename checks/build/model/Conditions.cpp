#include "checks/build/model/Conditions.h"

namespace cudamigrate::build {

bool hasCondition(const SourceFile &File, const BuildModel &Model,
                  function_ref<bool(StringRef)> IsAsked,
                  function_ref<bool(const Node &)> Fits) {
  bool Found = false;
  if (const Program *Read = Model.readingOf(File).Read)
    walk(Read->Body, [&](const Node &Code) {
      if (Found || Code.Does != Op::If)
        return;
      walk(Code.Args[0],
           [&](const Node &Each) { Found |= IsAsked(Each.spelling()); });
      Found = Found && Fits(Code);
    });
  return Found;
}

std::string conditionAround(Origin At, const BuildModel &Model,
                            function_ref<bool(StringRef)> Fits) {
  auto Surrounds = [&](const Node &Code) {
    bool Holds = false;
    walk(Code, [&](const Node &Each) {
      Origin Spelled = Each.Constant.origin();
      Holds |= Spelled && At.File->position(Spelled.Range.Begin).Line ==
                              At.File->position(At.Range.Begin).Line;
    });
    return Holds;
  };
  std::string Name;
  auto Matches = [&](StringRef Text) {
    bool Names = Fits(Text);
    if (Names)
      Name = Text;
    return Names;
  };
  return hasCondition(*At.File, Model, Matches, Surrounds) ? Name : "";
}

} // namespace cudamigrate::build
