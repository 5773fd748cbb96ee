"""The tuned engine: PP-OCR's two networks on onnxruntime, with steps made for lab tables.

`engine` runs the steps in order: `detection` finds the lines, `levelling` flattens the page, `ink`
removes all but the print, `cells` and `patches` cut out each cell, and `reading` reads them with
`recognition`. Then `symbols` and `lookalikes` correct what the network is known to get wrong.

Terms: a line's *core* is the band along its middle that the detector marks. `size` is the height of
a Chinese character in pixels. A `dark` image says how far each pixel stands out from the paper, and
an `ink` mask which pixels are print. A *look* is one attempt of the network to read a cell.
"""
