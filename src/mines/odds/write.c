/* Writing a position as .mine text. */
#include "base/error.h"
#include "base/writer.h"
#include "mines/odds/position.h"

moore_status moore_position_write(const moore_position *position, moore_sink sink,
                                  moore_error *error) {
    static const char symbols[] = "012345678HF";
    struct writer writer;
    TRY(writer_open(&writer, sink, error));
    writer_number(&writer, position->width);
    writer_byte(&writer, 'x');
    writer_number(&writer, position->height);
    writer_byte(&writer, 'x');
    writer_number(&writer, moore_position_mines(position));
    writer_byte(&writer, '\n');
    for (size_t y = 0; y < position->height && !writer.failed; y++) {
        for (size_t x = 0; x < position->width; x++)
            writer_byte(&writer, symbols[moore_position_get(position, x, y)]);
        writer_byte(&writer, '\n');
    }
    return writer_close(&writer, error);
}
