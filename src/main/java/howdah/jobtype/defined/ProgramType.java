package howdah.jobtype.defined;

import static java.util.Objects.requireNonNull;

import howdah.engine.value.Type;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.jobtype.plan.Plan;
import howdah.jobtype.plan.Request;
import howdah.program.Placeholders;
import howdah.program.Program;
import howdah.program.ProgramJar;
import howdah.settings.Settings;
import howdah.sql.relation.Relation;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A MapReduce jar that an operator has made a job type. */
public final class ProgramType extends DefinedType {
  private final ProgramDefinition program;
  private final @Nullable ProgramJar jar;
  private final Settings.Limits limits;

  /** A definition that is only being checked has no jar yet. */
  public ProgramType(
      String name, Definition definition, @Nullable ProgramJar jar, Settings.Limits limits) {
    super(name, definition);
    program = requireNonNull(definition.program);
    this.jar = jar;
    this.limits = limits;
  }

  @Override
  public void check() {
    List<String> known =
        Relation.concat(
            List.of(Request.INPUT, Program.OUTPUT),
            definition.parameters.stream().map(Parameter::name).toList());
    for (String name : placeholders()) {
      if (!known.contains(name)) {
        throw HowdahException.invalid(
            "program.arguments",
            "there is no parameter "
                + Messages.quote(name)
                + "."
                + Messages.suggest(name, known)
                + " For the text itself, write {{"
                + name
                + "}}.");
      }
    }
    for (Parameter parameter : values()) {
      String path = "parameters." + parameter.name();
      if (parameter.isList()) {
        throw HowdahException.invalid(path + ".list", "only a query can take a list.");
      } else if (parameter.type() == Type.STRING && !parameter.isRestricted()) {
        throw HowdahException.invalid(
            path,
            "a program runs as Howdah's Hadoop user, so a string that it is given needs an enum or a pattern.");
      } else if (!parameter.field().isRequired() && !parameter.field().schema().has("default")) {
        throw HowdahException.invalid(path + ".default", "a program cannot be given null.");
      }
    }
    if (program.columns.size() > limits.columns()) {
      throw HowdahException.overLimit(
          "program.columns", "it is over the limit of " + limits.columns() + " columns.");
    }
    program.properties.values().forEach(value -> checkFitsXml("program.properties", value));
  }

  @Override
  public boolean needsInput() {
    return placeholders().contains(Request.INPUT);
  }

  @Override
  public Plan plan(Request request) {
    SortedMap<String, String> values = new TreeMap<>();
    for (Parameter parameter : values()) {
      String value = request.params().get(parameter.field()).asText();
      values.put(parameter.name(), value);
      if (parameter.type() == Type.STRING && !parameter.isListed()) {
        checkStaysText(request.params().path(parameter.field()), parameter.name(), value);
      }
    }
    ProgramJar copy = requireNonNull(jar);
    Program run =
        new Program(
            copy,
            program.arguments,
            program.properties,
            values,
            request.namesOfInputs(definition.tables()),
            program.columns,
            program.delimiter,
            definition.deterministic);
    return new Plan.OfProgram(run);
  }

  /** Refuses a value that Hadoop would take for an option or expand, whatever its pattern. */
  private void checkStaysText(String path, String name, String value) {
    UnaryOperator<String> filling = each -> each.equals(name) ? value : "";
    if (value.startsWith("-")
        && program.arguments.stream().anyMatch(each -> startsWith(each, name))) {
      throw HowdahException.invalid(
          path, "it may not start with -, since Hadoop would take it for an option.");
    }
    for (String template : program.templates()) {
      if (StringUtils.countMatches(Placeholders.fill(template, filling), "${")
              > StringUtils.countMatches(template, "${")
          || (value.endsWith("$") && template.contains("{" + name + "}{"))) {
        throw HowdahException.invalid(
            path, "it may not hold ${, since Hadoop would put a setting's value there.");
      }
    }
    program
        .properties
        .values()
        .forEach(template -> checkFitsXml(path, Placeholders.fill(template, filling)));
  }

  /** Whether parameter {@code name} starts the argument when all other parameters are empty. */
  private static boolean startsWith(String template, String name) {
    return !template.startsWith("-")
        && Placeholders.fill(template, each -> each.equals(name) ? "-" : "").startsWith("-");
  }

  private static void checkFitsXml(String path, String value) {
    if (value
        .chars()
        .anyMatch(each -> (each < ' ' && each != '\t' && each != '\n') || each >= 0xFFFE)) {
      throw HowdahException.invalid(path, "Hadoop's settings cannot hold a control character.");
    }
  }

  private Set<String> placeholders() {
    Set<String> names = new LinkedHashSet<>();
    program.templates().forEach(template -> names.addAll(Placeholders.namesIn(template)));
    return names;
  }
}
