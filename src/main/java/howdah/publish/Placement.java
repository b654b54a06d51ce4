package howdah.publish;

import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.file.Partitioning;
import howdah.hadoop.Grants;
import howdah.hadoop.Hdfs;
import howdah.hadoop.Outages;
import howdah.storage.DraftFolders;
import howdah.storage.FolderChanges;
import howdah.storage.Integrity;
import howdah.work.Lease;
import jakarta.inject.Singleton;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOFunction;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.BlockMissingException;

/**
 * Puts a drafted publication's folders in place and has them registered, all of them or none. Each
 * step is recorded before it is taken, so any replica can go on after any other.
 */
@Singleton
public class Placement {
  /** Changes the publication in a transaction that holds its job's lease, and returns it. */
  public interface Recorder {
    Publication record(Consumer<Publication> change);
  }

  private static final int PARTITIONS_COMPARED = 32;

  private final Hdfs hdfs;
  private final Outages outages;
  private final Grants grants;
  private final Integrity integrity;
  private final Targets targets;
  private final Publisher publisher;
  private final FolderChanges changes;
  private final Registration registration;

  Placement(
      Hdfs hdfs,
      Outages outages,
      Grants grants,
      Integrity integrity,
      Targets targets,
      Publisher publisher,
      FolderChanges changes,
      Registration registration) {
    this.registration = registration;
    this.hdfs = hdfs;
    this.outages = outages;
    this.grants = grants;
    this.integrity = integrity;
    this.targets = targets;
    this.publisher = publisher;
    this.changes = changes;
  }

  /**
   * Returns why the user's folders were left as they were, or nothing if the new ones are in place.
   */
  public Optional<Failure> place(Recorder recorder) {
    Publication publication = recorder.record(unchanged -> {});
    Publication.Drafted draft = publication.draft().orElseThrow();
    if (publication.step instanceof Publication.Undoing undoing) {
      return Optional.of(undo(publication, undoing));
    }
    Publication.Moving moving =
        publication.step instanceof Publication.Moving recorded
            ? recorded
            : new Publication.Moving(draft, List.of());
    try {
      if (publication.isDrafted()) {
        SortedMap<String, String> folders =
            with(publication, moves -> finishDraft(publication, moves));
        registration.check(publication, folders.keySet());
        changes.retry(() -> reserve(recorder));
        Publication.Moving planned =
            new Publication.Moving(
                draft, with(publication, moves -> plan(publication, folders, moves)));
        recorder.record(row -> row.step = planned);
        moving = planned;
      }
      List<Moves.Move> due = moving.moves();
      with(
          publication,
          moves -> {
            moves.make(due);
            return due;
          });
      registration.make(publication, moving);
      return Optional.empty();
    } catch (Lease.LostException e) {
      throw e;
    } catch (RuntimeException | Error e) {
      Publication.Undoing undoing = new Publication.Undoing(moving, lasting(draft, e));
      recorder.record(row -> row.step = undoing);
      return Optional.of(undo(publication, undoing));
    }
  }

  private Optional<Publication> reserve(Recorder recorder) {
    boolean[] isReserved = {false};
    Publication publication =
        recorder.record(
            row ->
                isReserved[0] =
                    changes.begin(
                        row.draft().orElseThrow().storage(), grants.pathOf(row.output.folder())));
    return Optional.of(publication).filter(any -> isReserved[0]);
  }

  /** See {@link Draft#finish}. */
  private static SortedMap<String, String> finishDraft(Publication publication, Moves moves)
      throws IOException {
    Draft draft = new Draft(moves.files(), publication.draft().orElseThrow(), publication.output);
    // Storage format 2 recorded no moves, so its one rename may have been made.
    return moves.isMade(new Moves.Move("", draft.partName(0), false))
        ? new TreeMap<>()
        : draft.finish();
  }

  private List<Moves.Move> plan(
      Publication publication, SortedMap<String, String> folders, Moves moves) throws IOException {
    if (folders.isEmpty()) {
      return List.of();
    }
    FileSystem files = moves.files();
    OutputRequest output = publication.output;
    Path path = targets.allowed(publication.owner, output);
    List<Moves.Move> planned = new ArrayList<>();
    Set<String> replaced = new HashSet<>();
    for (Map.Entry<String, String> folder : folders.entrySet()) {
      Path target = Moves.within(path, folder.getKey());
      boolean replaces = targets.mustBeReplaced(files, target, output);
      planned.add(new Moves.Move(folder.getKey(), folder.getValue(), replaces));
      replaced.add(target.toUri().getPath());
    }
    Partitioning partitioning = output.partitioning(publication.result.columns());
    for (int level = 0; partitioning != null && level < partitioning.types().size(); level++) {
      for (Map.Entry<String, Set<String>> parent : namesByParent(planned, level).entrySet()) {
        Siblings.check(
            files,
            path,
            Moves.within(path, parent.getKey()),
            parent.getValue(),
            partitioning.types().subList(level, partitioning.types().size()));
      }
    }
    if (output.hasParquet()) {
      // Another partition may have been published since the draft's types were chosen.
      Neighbours neighbours = publisher.neighbours(files, publication, replaced::contains);
      for (Moves.Move move : planned.subList(0, Math.min(planned.size(), PARTITIONS_COMPARED))) {
        neighbours.add(
            Moves.within(moves.hidden().written(), move.partition()),
            Moves.within(path, move.partition()));
      }
    }
    moves.prepare(planned);
    return planned;
  }

  /** The names of the new folders at one level of the partitions, by the folders above them. */
  private static Map<String, Set<String>> namesByParent(List<Moves.Move> moves, int level) {
    return moves.stream()
        .map(move -> List.of(move.partition().split("/", -1)))
        .collect(
            Collectors.groupingBy(
                names -> String.join("/", names.subList(0, level)),
                Collectors.mapping(names -> names.get(level), Collectors.toSet())));
  }

  private Failure undo(Publication publication, Publication.Undoing undoing) {
    try {
      return with(
          publication,
          moves -> {
            moves.undo(undoing.moving().moves());
            registration.undo(publication, undoing.moving());
            return undoing.cause();
          });
    } catch (HowdahException e) {
      Publication.Drafted draft = undoing.moving().draft();
      throw new HowdahException(
          ErrorCode.CLUSTER_FAULT,
          "%s Not all of its changes could then be taken back: %s Any folders that it had replaced are kept beside %s, under a name that starts like that."
              .formatted(
                  undoing.cause().detail(),
                  lasting(draft, e).detail(),
                  Messages.fileName(draft.folder())));
    }
  }

  /** The failure, if it will not pass by itself. An outage is thrown, to be waited out. */
  private Failure lasting(Publication.Drafted draft, Throwable thrown) {
    Failure failure = outages.failureOf(draft.storage(), thrown);
    if (failure.code() == ErrorCode.BACKEND_UNAVAILABLE) {
      // With its cause, Outages would judge the failure a second time, and might give the job up
      // half done.
      throw new HowdahException(failure, null);
    }
    return failure;
  }

  private <T> T with(Publication publication, IOFunction<Moves, T> work) {
    String path = grants.pathOf(publication.output.folder());
    DraftFolders hidden = new DraftFolders(publication.draft().orElseThrow().folder());
    return hdfs.callAt(
        path,
        files -> {
          try {
            return work.apply(
                new Moves(files, hidden, new Path(path), publication.output.replaces()));
          } catch (BlockMissingException missing) {
            throw integrity.explain(missing, List.of());
          } catch (FileNotFoundException gone) {
            throw new HowdahException(
                ErrorCode.CLUSTER_FAULT,
                "Someone removed the files for %s while they were being published, or just after. They are not written twice."
                    .formatted(Messages.fileName(path)));
          }
        });
  }
}
