package howdah.engine.join;

import howdah.engine.pass.Distribution;
import howdah.engine.pass.Pass;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.Shuffle;
import howdah.engine.pass.SplitOrigin;
import howdah.engine.pass.Step;
import howdah.engine.pass.Task;
import howdah.engine.select.ProjectStep;
import howdah.engine.vector.BatchSink;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joins two tables by hash, and writes the joined rows in no order that can be relied on. */
public final class JoinPass implements Pass {
  private static final long serialVersionUID = 1;

  /** The stream of the second side's rows, which a reducer gets before those of the first. */
  static final int PARTNERS = 0;

  private static final int ROWS = 1;

  private final JoinRule rule;
  private final @Nullable PairOrder order;
  private final boolean mayHoldSecond;

  /**
   * @param order not for a full join
   * @param mayHoldSecond whether to join in memory if the second side is small. That side must then
   *     be {@linkplain JoinRule.Side#stored stored}, and be the stage's last feed, with no steps.
   */
  public JoinPass(JoinRule rule, @Nullable PairOrder order, boolean mayHoldSecond) {
    this.rule = rule;
    this.order = order;
    this.mayHoldSecond = mayHoldSecond;
  }

  @Override
  public Distribution distribution() {
    return Distribution.byHash(rule.sharedKeys());
  }

  @Override
  public Optional<Step> inMemory(String table) {
    return mayHoldSecond ? Optional.of(new LookupStep(rule, order, table)) : Optional.empty();
  }

  @Override
  public Optional<Step> leftOut() {
    return rule.kind != JoinKind.KEY_FILTER
        ? Optional.empty()
        : Optional.of(
            new ProjectStep(
                IntStream.of(rule.first.cells)
                    .mapToObj(rule.first.columns::get)
                    .collect(Collectors.toList())));
  }

  @Override
  public BatchSink map(SplitOrigin source, Task task, Shuffle shuffle) {
    boolean isSecond = source.side() > 0;
    return new ProjectStep((isSecond ? rule.second : rule.first).columns)
        .before(shuffle.stream(isSecond ? PARTNERS : ROWS), task);
  }

  @Override
  public ReduceStep reduce(Task task, BatchSink out) {
    return new HashJoin(rule, order, task, out);
  }
}
