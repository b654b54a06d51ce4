package howdah.jobtype.defined;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.jobtype.plan.Field;
import howdah.jobtype.plan.Fields;
import howdah.jobtype.plan.JobType;
import java.util.List;

/** What a saved query and a program have in common: the parameters that their definition lists. */
public abstract class DefinedType implements JobType {
  final Definition definition;
  private final String name;

  DefinedType(String name, Definition definition) {
    this.name = name;
    this.definition = definition;
  }

  /** Refuses a definition that no job could work with. */
  public abstract void check();

  @Override
  public String name() {
    return name;
  }

  @Override
  public String description() {
    return definition.description;
  }

  @Override
  public List<Field<?>> parameters() {
    return definition.parameters.stream().<Field<?>>map(Parameter::field).toList();
  }

  @Override
  public String example() {
    ObjectNode example = JsonNodeFactory.instance.objectNode();
    definition.parameters.forEach(each -> example.set(each.name(), each.example()));
    return example.toString();
  }

  @Override
  public List<String> otherInputs(Fields params) {
    return definition.parameters.stream()
        .filter(each -> each.type() == null)
        .map(each -> params.get(each.field()).asText())
        .toList();
  }

  /** The parameters that are not tables. */
  List<Parameter> values() {
    return definition.parameters.stream().filter(each -> each.type() != null).toList();
  }
}
