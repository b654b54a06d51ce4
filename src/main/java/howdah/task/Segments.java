package howdah.task;

import howdah.engine.vector.BatchSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/**
 * The rows of several sources in turn, each brought to the same columns. Small ones share a split.
 */
public final class Segments implements Source {
  private static final long serialVersionUID = 1;

  private final List<Source> sources;
  private final List<Arrangement> arrangements;

  /** Each source has the arrangement at its own position. */
  public Segments(List<Source> sources, List<Arrangement> arrangements) {
    this.sources = new ArrayList<>(sources);
    this.arrangements = new ArrayList<>(arrangements);
  }

  @Override
  public long bytes() {
    return sources.stream().mapToLong(Source::bytes).sum();
  }

  @Override
  public List<Split> divide(long splitBytes) {
    Joined open = new Joined();
    List<Split> splits = new ArrayList<>(Collections.singletonList(open));
    for (int i = 0; i < sources.size(); i++) {
      for (Split piece : sources.get(i).divide(splitBytes)) {
        if (!open.pieces.isEmpty() && open.length + piece.length() > splitBytes) {
          open = new Joined();
          splits.add(open);
        }
        open.pieces.add(piece);
        open.arrangements.add(arrangements.get(i));
        open.length += piece.length();
      }
    }
    return splits;
  }

  @Override
  public void sample(int places, Configuration configuration, BatchSink step) throws IOException {
    double total = (double) Math.max(1, bytes());
    long passed = 0;
    for (int i = 0; i < sources.size(); i++) {
      Arrangement arrangement = arrangements.get(i);
      int before = (int) (places * (double) passed / total);
      passed += sources.get(i).bytes();
      int share = (int) (places * (double) passed / total) - before;
      if (share > 0) {
        sources.get(i).sample(share, configuration, batch -> step.accept(arrangement.apply(batch)));
      }
    }
  }

  private static final class Joined implements Split {
    private static final long serialVersionUID = 1;

    private final List<Split> pieces = new ArrayList<>();
    private final List<Arrangement> arrangements = new ArrayList<>();
    private long length;

    @Override
    public long length() {
      return length;
    }

    @Override
    public Optional<ByteRange> location() {
      return pieces.stream().max(Comparator.comparingLong(Split::length)).flatMap(Split::location);
    }

    @Override
    public void read(SplitReader reader) throws IOException {
      for (int i = 0; i < pieces.size() && !reader.hasEndedEarly(); i++) {
        reader.arrangeBy(arrangements.get(i)::apply);
        pieces.get(i).read(reader);
      }
    }
  }
}
