package howdah.mapreduce.pass;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * One step of a plan: a pass, and the tables that it reads. Tables go by number: first the plan's
 * inputs, and then the output of each stage in turn. A stage reads only tables before its own.
 */
public final class Stage implements Serializable {
  private static final long serialVersionUID = 1;

  private final String name;
  private final Pass pass;
  private final List<Integer> inputs;

  public Stage(String name, Pass pass, List<Integer> inputs) {
    this.name = name;
    this.pass = pass;
    this.inputs = new ArrayList<>(inputs);
  }

  /** What the stage does, as one verb, such as {@code sort}. */
  public String name() {
    return name;
  }

  public Pass pass() {
    return pass;
  }

  public List<Integer> inputs() {
    return Collections.unmodifiableList(inputs);
  }
}
