package howdah.engine.pass;

import howdah.engine.vector.BatchSink;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * One part of a plan: a pass, the tables that feed it, and the steps that its reducers' rows take.
 * Tables go by number: first the plan's inputs, and then the output of each stage in turn. A stage
 * reads only tables before its own.
 */
public final class Stage implements Serializable {
  private static final long serialVersionUID = 1;

  private final String name;
  private final Pass pass;
  private final List<Feed> feeds;
  private final List<Step> after;

  public Stage(String name, Pass pass, List<Feed> feeds) {
    this(name, pass, feeds, Collections.emptyList());
  }

  private Stage(String name, Pass pass, List<Feed> feeds, List<Step> after) {
    this.name = name;
    this.pass = pass;
    this.feeds = new ArrayList<>(feeds);
    this.after = new ArrayList<>(after);
  }

  /** A stage that reads all of the first table. */
  public static Stage of(String name, Pass pass) {
    return new Stage(name, pass, Collections.singletonList(Feed.of(0)));
  }

  /** This stage with more steps after its reducers, which it must have. */
  public Stage then(List<Step> more) {
    List<Step> all = new ArrayList<>(after);
    all.addAll(more);
    return new Stage(name, pass, feeds, all);
  }

  public Stage fedBy(List<Feed> others) {
    return new Stage(name, pass, others, after);
  }

  /** What the stage does, as one verb such as {@code sort}. No other stage of its plan has it. */
  public String name() {
    return name;
  }

  public Pass pass() {
    return pass;
  }

  public List<Feed> feeds() {
    return Collections.unmodifiableList(feeds);
  }

  /** The steps that its reducers' rows take. */
  public List<Step> after() {
    return after;
  }

  /** Whether several reducers can share its work. */
  public boolean isDivisible() {
    return pass.distribution().keys() > 0 && after.stream().noneMatch(Step::needsAllRows);
  }

  /** The work on one split of a feed. Splits are numbered through all feeds, in order. */
  public BatchSink map(Feed feed, int split, Task task, Shuffle shuffle) {
    BatchSink last = pass.map(new SplitOrigin(feed.side(), split), task, shuffle);
    return Step.chain(feed.steps(), last, task);
  }

  public ReduceStep reduce(Task task, BatchSink out) {
    return pass.reduce(task, Step.chain(after, out, task));
  }
}
