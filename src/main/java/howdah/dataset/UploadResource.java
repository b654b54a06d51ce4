package howdah.dataset;

import static java.util.Objects.requireNonNullElse;

import howdah.admission.Demand;
import howdah.admission.Reservation;
import howdah.admission.WorkKind;
import howdah.error.ErrorCode;
import howdah.error.Failures;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.http.Admission;
import howdah.http.Authentication;
import howdah.http.Multipart;
import howdah.http.RequestPreparation;
import howdah.http.RequestStream;
import howdah.settings.Settings;
import howdah.text.Text;
import howdah.work.Idempotency;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.File;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestHeader;
import org.jspecify.annotations.Nullable;

@Path("/v1/datasets")
@Tag(name = "Datasets")
@Blocking
public class UploadResource {
  private static final Duration READING_WAIT = Duration.ofSeconds(30);

  private static final String BODY_CHECKED = "howdah.bodyChecked";

  /** Describes the multipart body, for Swagger UI's file picker. */
  @Schema(name = "Upload")
  public record Form(
      @Schema(type = SchemaType.ARRAY, implementation = File.class) List<File> file) {}

  private final Datasets datasets;
  private final Uploads uploads;
  private final Admission admission;
  private final Settings.Limits limits;

  UploadResource(Datasets datasets, Uploads uploads, Admission admission, Settings settings) {
    this.datasets = datasets;
    this.uploads = uploads;
    this.admission = admission;
    limits = settings.limits();
  }

  @POST
  @Produces(MediaType.APPLICATION_JSON)
  @Operation(
      summary = "Upload a dataset, or make one of files in HDFS",
      description =
          "The body is the file itself, or a form with one or more parts named file. With path or from there is none.")
  @RequestBody(
      required = false,
      content = {
        @Content(
            mediaType = MediaType.MULTIPART_FORM_DATA,
            schema = @Schema(implementation = Form.class)),
        @Content(
            mediaType = MediaType.APPLICATION_OCTET_STREAM,
            schema = @Schema(type = SchemaType.STRING, format = "binary"))
      })
  @APIResponse(
      responseCode = "201",
      description = "Ready",
      content = @Content(schema = @Schema(implementation = DatasetView.class)))
  @APIResponse(
      responseCode = "202",
      description = "Stored, and still being read",
      content = @Content(schema = @Schema(implementation = DatasetView.class)))
  public Uni<Response> uploadDataset(
      @Context RoutingContext request,
      @BeanParam UploadParameters options,
      @RestHeader(Idempotency.HEADER) @Parameter(description = Idempotency.DESCRIPTION)
          @Nullable String key,
      InputStream body) {
    options.check();
    Idempotency.checkKey(key);
    return admission
        .serve(
            request,
            Demand.of(WorkKind.UPLOAD),
            memory -> {
              Datasets.Stored stored =
                  store(
                      request,
                      new NewDataset(Authentication.owner(request), key, options, null),
                      body,
                      memory);
              // Waiting for the dataset to be read takes none of the upload's buffers.
              memory.close();
              return stored;
            })
        .chain(
            stored ->
                afterReading(request, stored.dataset())
                    .map(dataset -> answerUpload(dataset, stored.repeat())));
  }

  /** Stores an append's files as a dataset, and returns its id. */
  public String storeForTable(
      RoutingContext request, NewDataset batch, InputStream stream, Reservation memory) {
    return store(request, batch, stream, memory).dataset().id;
  }

  private Datasets.Stored store(
      RoutingContext request, NewDataset wanted, InputStream stream, Reservation memory) {
    String owner = wanted.owner();
    UploadParameters options = wanted.options();
    String contentType = RequestPreparation.contentType(request);
    boolean multipart = isMultipart(contentType);
    RequestStream body =
        new RequestStream(
            request,
            stream,
            multipart ? "a multipart upload" : "an upload",
            Math.min(
                limits.upload().asLongValue(),
                multipart ? limits.multipart().asLongValue() : Long.MAX_VALUE));
    if (options.from != null) {
      memory.requireAtLeast(datasets.descriptionMemory(owner, options.from));
      refuseBody("from", contentType, body);
      return datasets.create(wanted, datasets.get(owner, options.from).sources());
    } else if (!options.path.isEmpty()) {
      // The listing may start again with more memory, but the body can be read only once.
      if (request.get(BODY_CHECKED) == null) {
        refuseBody("path", contentType, body);
        request.put(BODY_CHECKED, true);
      }
      return uploads.createFromPaths(wanted, memory);
    }
    return uploads.store(
        wanted,
        receiver -> {
          if (!multipart) {
            receiver.receive(requireNonNullElse(options.name, ""), contentType, body);
          } else if (Multipart.forEachFile(contentType, body, receiver::receive) == 0) {
            throw new HowdahException(
                ErrorCode.MALFORMED_REQUEST,
                "The multipart body has no file. Send each as a part named file, as curl -F file=@data.csv does.");
          }
        });
  }

  /** Refuses any body but a form with no files in it, which Swagger UI sends. */
  private static void refuseBody(String option, String contentType, RequestStream body) {
    String refusal = "it reads files that are already stored, so send no body with it.";
    if (isMultipart(contentType)) {
      Multipart.forEachFile(
          contentType,
          body,
          (name, type, content) -> {
            throw HowdahException.invalid(
                option,
                refusal
                    + " The form has the file "
                    + Messages.fileName(name)
                    + ". If Swagger UI no longer shows it, press Reset.");
          });
    } else if (body.read() >= 0) {
      throw HowdahException.invalid(option, refusal);
    }
  }

  private static boolean isMultipart(String contentType) {
    return Text.lower(contentType).startsWith("multipart/");
  }

  /** An outage during the wait does not undo the upload, so the dataset as stored is the answer. */
  private Uni<Dataset> afterReading(RoutingContext request, Dataset stored) {
    return datasets
        .whenRead(stored.owner, stored.id, READING_WAIT)
        .chain(
            () ->
                admission.serveDescription(
                    request,
                    () -> datasets.descriptionMemory(stored.owner, stored.id),
                    memory -> datasets.get(stored.owner, stored.id)))
        .onFailure()
        .recoverWithUni(
            failure ->
                Failures.explain(failure).code() == ErrorCode.NOT_FOUND
                    ? Uni.createFrom()
                        .failure(
                            new HowdahException(
                                ErrorCode.DATASET_NOT_READY,
                                "The dataset was deleted while it was being read, or refused to another call with this key. Upload it again."))
                    : Uni.createFrom().item(stored));
  }

  /** Discards a failed dataset, except on a repeat: the first call may have given its id out. */
  private Response answerUpload(Dataset dataset, boolean repeat) {
    if (dataset.error != null) {
      if (!repeat) {
        datasets.discard(dataset.id);
      }
      throw new HowdahException(dataset.error, null);
    }
    return Response.status(dataset.state == Dataset.State.READY ? 201 : 202)
        .header(HttpHeaders.LOCATION, "/v1/datasets/" + dataset.id)
        .entity(DatasetView.of(dataset))
        .build();
  }
}
