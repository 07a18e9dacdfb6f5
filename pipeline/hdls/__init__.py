"""HDLS, the transparent glaucoma diagnosis of Xu et al., npj Digital Medicine 4:48, 2021."""
