// Compresses the input in each way, and expands it as a block and as a frame.
#include <lz4.h>
#include <lz4frame.h>
#include <lz4hc.h>
#include <stdint.h>

static char packed[1 << 14], plain[1 << 14];

static void expand_frame(const void* frame, size_t size) {
  LZ4F_dctx* context;
  if (LZ4F_isError(LZ4F_createDecompressionContext(&context, LZ4F_VERSION))) return;
  size_t room = sizeof plain;
  LZ4F_decompress(context, plain, &room, frame, &size, NULL);
  LZ4F_freeDecompressionContext(context);
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return 0;
  const char* text = (const char*)data;
  const int length = (int)size, choice = data[0], room = choice % 2 ? (int)sizeof packed : length / 2;
  LZ4_decompress_safe(text, plain, length, sizeof plain);
  LZ4_decompress_safe_partial(text, plain, length, choice, sizeof plain);
  LZ4_decompress_safe_usingDict(text, plain, length, sizeof plain, text, length);
  expand_frame(data, size);

  int taken = length;
  LZ4_compress_destSize(text, packed, &taken, room);
  LZ4_compress_fast(text, packed, length, room, choice % 5);
  LZ4_compress_HC(text, packed, length, room, choice % 13);
  LZ4F_preferences_t preferences = LZ4F_INIT_PREFERENCES;
  preferences.frameInfo.contentChecksumFlag = choice / 2 % 2;
  preferences.frameInfo.blockChecksumFlag = choice / 4 % 2;
  const size_t frame_size = LZ4F_compressFrame(packed, sizeof packed, data, size, &preferences);
  if (!LZ4F_isError(frame_size)) expand_frame(packed, frame_size);
  return 0;
}
