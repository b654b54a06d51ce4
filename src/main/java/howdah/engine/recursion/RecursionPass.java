package howdah.engine.recursion;

import howdah.engine.hash.KeyTable;
import howdah.engine.pass.Distribution;
import howdah.engine.pass.Pass;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.Shuffle;
import howdah.engine.pass.SplitOrigin;
import howdah.engine.pass.Stage;
import howdah.engine.pass.Task;
import howdah.engine.sort.Sorter;
import howdah.engine.spill.BatchStore;
import howdah.engine.value.TooMuchDataException;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Positions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A recursive query, in one reducer. Side 0 has the first round's rows. Each further round's come
 * from some stages, whose table 0 is the round before, and whose next tables are the other sides.
 * Rounds are written in turn, each in the order of its columns.
 */
public final class RecursionPass implements Pass {
  private static final long serialVersionUID = 1;

  public static final int MOST_ROUNDS = 100_000;

  private final String name;
  private final List<Stage> step;
  private final int sides;
  private final int width;
  private final boolean distinct;

  /**
   * With {@code distinct}, a round has no row that has been written before. {@code name} is for
   * messages.
   */
  public RecursionPass(String name, List<Stage> step, int sides, int width, boolean distinct) {
    this.name = name;
    this.step = new ArrayList<>(step);
    this.sides = sides;
    this.width = width;
    this.distinct = distinct;
  }

  @Override
  public Distribution distribution() {
    return Distribution.SINGLE;
  }

  @Override
  public BatchSink map(SplitOrigin source, Task task, Shuffle shuffle) {
    return shuffle.stream(source.side());
  }

  @Override
  public ReduceStep reduce(Task task, BatchSink out) {
    Sorter round = new Sorter(new boolean[width], task, task.memory() / 4);
    RepeatedStages stages = new RepeatedStages(step, sides, task);
    return new ReduceStep() {
      @Override
      public void accept(int side, Batch batch) throws IOException {
        (side == 0 ? round : stages.input(side)).accept(batch);
      }

      @Override
      public void finish() throws IOException {
        KeyTable written = new KeyTable();
        for (int number = 0; ; number++) {
          BatchStore rows = stages.input(0);
          round.drainTo(
              batch -> {
                Batch fresh = distinct ? unwritten(batch, written, task) : batch;
                if (fresh.size > 0) {
                  rows.accept(fresh);
                  out.accept(fresh);
                }
              });
          if (rows.rows() == 0 || out.hasEnough()) {
            break;
          }
          if (number == MOST_ROUNDS) {
            throw new TooMuchDataException(
                "The recursive query "
                    + name
                    + " is over the limit of "
                    + MOST_ROUNDS
                    + " rounds. Give it a condition that ends it or, if its rows go round in a circle, write union without all.");
          }
          task.suspect("The recursive query " + name + " may never end.", rows.rows());
          stages.run(round);
        }
        stages.delete();
      }
    };
  }

  private Batch unwritten(Batch sorted, KeyTable written, Task task) {
    int before = written.size();
    int[] numbers = written.add(sorted);
    if (written.footprint() > Math.max(task.memory(), Batch.MOST_BYTES)) {
      throw new TooMuchDataException(
          "The recursive query "
              + name
              + " has more different rows than a task's buffer holds. Write union all, with a condition that ends it.");
    }
    int[] fresh =
        Positions.where(
            sorted.size,
            row -> numbers[row] >= before && (row == 0 || numbers[row] != numbers[row - 1]));
    return sorted.keep(fresh, fresh.length);
  }
}
