"""LumeSage: can an AI system read one person's check-up reports across years?"""
