"""The tuned engine: PP-OCR's two networks on onnxruntime, with steps made for lab tables."""
