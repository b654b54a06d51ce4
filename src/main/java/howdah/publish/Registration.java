package howdah.publish;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.storage.Column;
import howdah.warehouse.HiveLayout;
import howdah.warehouse.Registrar;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;

/**
 * The metastore's part in a publication. It does nothing for an output that has no {@code hive}.
 */
@Singleton
class Registration {
  private final Targets targets;
  private final Registrar registrar;

  Registration(Targets targets, Registrar registrar) {
    this.targets = targets;
    this.registrar = registrar;
  }

  /**
   * Throws unless the partitions could now be registered. Call it before any is moved into place.
   */
  void check(Publication publication, Collection<String> partitions) {
    if (publication.output.hive() != null) {
      registrar.check(
          publication.output.hiveName(), layoutOf(publication), List.copyOf(partitions));
    }
  }

  /** Call it once the moves have been made. */
  void make(Publication publication, Publication.Moving moving) {
    if (publication.output.hive() != null) {
      registrar.register(
          publication.output.hiveName(),
          layoutOf(publication),
          partitionsOf(moving),
          moving.draft().storage());
    }
  }

  void undo(Publication publication, Publication.Moving moving) {
    if (publication.output.hive() != null && !moving.moves().isEmpty()) {
      registrar.unregister(
          publication.output.hiveName(), partitionsOf(moving), moving.draft().storage());
    }
  }

  private static List<String> partitionsOf(Publication.Moving moving) {
    return moving.moves().stream().map(Moves.Move::partition).toList();
  }

  /** It throws if the draft was written for a table that is now otherwise. */
  private HiveLayout layoutOf(Publication publication) {
    OutputRequest output = publication.output;
    List<Column> columns = publication.result.columns();
    try {
      HiveTarget target = targets.inMetastore(publication.owner, output);
      if (target.outputFor(columns).equals(output)) {
        return target.layoutFor(columns);
      }
    } catch (HowdahException e) {
      if (e.failure().code() != ErrorCode.INVALID_PARAMETER
          && e.failure().code() != ErrorCode.NOT_FOUND) {
        throw e;
      }
    }
    throw Registrar.changed(output.hiveName());
  }
}
