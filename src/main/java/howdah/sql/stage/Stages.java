package howdah.sql.stage;

import howdah.engine.expression.Expression;
import howdah.engine.pass.Feed;
import howdah.engine.pass.Pass;
import howdah.engine.pass.Stage;
import howdah.engine.pass.Step;
import howdah.error.Messages;
import howdah.sql.relation.Symbols;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The stages of a plan that is being made, each with a line that says what it does. */
public final class Stages {
  /** Each stage may run as an attempt of its own, whose counters are kept in the job's row. */
  private static final int MOST_STAGES = 1000;

  final Symbols symbols;
  private final int inputs;
  private final List<Stage> stages = new ArrayList<>();
  private final List<String> descriptions = new ArrayList<>();
  private final Map<String, Integer> namesGiven = new HashMap<>();

  Stages(int inputs, Symbols symbols) {
    this.inputs = inputs;
    this.symbols = symbols;
  }

  public List<Stage> all() {
    return List.copyOf(stages);
  }

  public List<String> descriptions() {
    return IntStream.range(0, stages.size())
        .mapToObj(i -> (i + 1) + ". " + descriptions.get(i) + ".")
        .toList();
  }

  /** Returns the number of the stage's table. */
  int add(String verb, Pass pass, List<Feed> feeds, String description) {
    symbols.spend(feeds.size());
    if (stages.size() == MOST_STAGES) {
      throw symbols.tooLarge(MOST_STAGES + " stages");
    }
    int number = namesGiven.merge(verb, 1, Integer::sum);
    stages.add(new Stage(number == 1 ? verb : verb + "_" + number, pass, feeds));
    descriptions.add(description);
    return inputs + stages.size() - 1;
  }

  /** Appends {@code steps} to the stage that writes {@code table}. They run before it writes. */
  void extend(int table, List<Step> steps, String description) {
    stages.set(table - inputs, stages.get(table - inputs).then(steps));
    descriptions.set(table - inputs, descriptions.get(table - inputs) + description);
  }

  /** What a description calls a stage's table. */
  String nameOf(int table) {
    return "stage " + (table - inputs + 1);
  }

  /** The names of the columns that the expressions read, for a description. */
  String namesIn(Collection<Expression> expressions) {
    List<String> names = symbols.namesIn(expressions);
    return names.isEmpty() ? "no column" : Messages.list(names);
  }
}
