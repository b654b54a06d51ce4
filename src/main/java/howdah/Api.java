package howdah;

import howdah.http.Problem;
import jakarta.ws.rs.core.Application;
import org.eclipse.microprofile.openapi.annotations.Components;
import org.eclipse.microprofile.openapi.annotations.OpenAPIDefinition;
import org.eclipse.microprofile.openapi.annotations.info.Info;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

@OpenAPIDefinition(
    info =
        @Info(
            title = "Howdah",
            version = "1",
            description =
                "Upload a dataset, submit a job, fetch its rows. Press Authorize and paste your key first."),
    components = @Components(schemas = @Schema(name = "Problem", implementation = Problem.class)))
public class Api extends Application {}
