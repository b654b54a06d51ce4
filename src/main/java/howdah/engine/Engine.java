package howdah.engine;

import howdah.web.Spelled;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** Where a job runs. {@code AUTO} is only ever asked for, never chosen. */
@Schema(enumeration = {"auto", "yarn", "local"})
public enum Engine implements Spelled {
  AUTO,
  YARN,
  LOCAL
}
