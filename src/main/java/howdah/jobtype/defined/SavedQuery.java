package howdah.jobtype.defined;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.engine.value.Type;
import howdah.format.text.Names;
import howdah.jobtype.builtin.SqlStatement;
import howdah.jobtype.plan.Fields;
import howdah.jobtype.plan.QueryType;
import howdah.jobtype.plan.Request;
import howdah.jobtype.plan.TableMention;
import howdah.settings.Settings;
import howdah.sql.binding.Queries;
import howdah.sql.binding.Selection;
import howdah.sql.relation.Relation;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.GivenValues;
import howdah.sql.syntax.Mentions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A statement that an owner has saved as a job type. */
public final class SavedQuery extends DefinedType implements QueryType {
  private final Clause clause;
  private final Settings.Limits limits;

  public SavedQuery(String name, Definition definition, Settings.Limits limits) {
    super(name, definition);
    this.limits = limits;
    clause = new Clause("query", requireNonNull(definition.query), true);
  }

  @Override
  public void check() {

    Queries.checkFunctions(clause, mentions());
  }

  /** The tables that its text names by themselves. */
  public List<TableMention> tablesInText() {
    return TableMention.allIn(
        clause, mentions(), Relation.concat(List.of(Request.INPUT), definition.tables()));
  }

  @Override
  public List<TableMention> tablesInText(Fields params, boolean hasInput, Settings.Limits limits) {
    return tablesInText();
  }

  @Override
  public boolean needsInput() {
    return mentions().tables().stream()
        .anyMatch(table -> Names.key(table.text()).equals(Request.INPUT));
  }

  @Override
  public Selection select(Request request) {
    GivenValues values = valuesOf(parameter -> request.params().find(parameter.field()));
    return SqlStatement.select(request, clause, definition.tables(), values);
  }

  private Mentions mentions() {
    return Mentions.in(
        clause, limits, () -> valuesOf(parameter -> Optional.of(parameter.example())));
  }

  private GivenValues valuesOf(Function<Parameter, Optional<JsonNode>> spellings) {
    ObjectNode values = JsonNodeFactory.instance.objectNode();
    Map<String, Type> types = new HashMap<>();
    for (Parameter parameter : values()) {
      values.set(parameter.name(), spellings.apply(parameter).orElse(null));
      types.put(parameter.name(), requireNonNull(parameter.type()));
    }
    return new GivenValues(clause, values, types);
  }
}
